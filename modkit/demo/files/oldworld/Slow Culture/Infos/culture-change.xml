<?xml version="1.0"?>
<Root>
	<Entry>
		<zType>CULTURE_STRONG</zType>
		<!-- Raised from 2000: Legendary should be rare. -->
		<iThreshold>3000</iThreshold>
	</Entry>
</Root>
