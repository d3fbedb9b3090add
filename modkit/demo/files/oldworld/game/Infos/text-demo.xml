<?xml version="1.0"?>
<Root>
	<Entry><zType/><en-US/></Entry>
	<Entry><zType>TEXT_CULTURE_WEAK</zType><en-US>Weak</en-US></Entry>
	<Entry><zType>TEXT_CULTURE_DEVELOPING</zType><en-US>Developing</en-US></Entry>
	<Entry><zType>TEXT_CULTURE_STRONG</zType><en-US>Strong</en-US></Entry>
	<Entry><zType>TEXT_CULTURE_LEGENDARY</zType><en-US>Legendary</en-US></Entry>
	<Entry><zType>TEXT_YIELD_FOOD</zType><en-US>Food</en-US></Entry>
	<Entry><zType>TEXT_YIELD_IRON</zType><en-US>Iron</en-US></Entry>
	<Entry><zType>TEXT_YIELD_STONE</zType><en-US>Stone</en-US></Entry>
	<Entry><zType>TEXT_YIELD_WOOD</zType><en-US>Wood</en-US></Entry>
	<Entry><zType>TEXT_EFFECTCITY_CULTURE_WEAK</zType><en-US>Weak culture</en-US></Entry>
	<Entry><zType>TEXT_EFFECTCITY_CULTURE_DEVELOPING</zType><en-US>Developing culture</en-US></Entry>
	<Entry><zType>TEXT_EFFECTCITY_CULTURE_STRONG</zType><en-US>Strong culture</en-US></Entry>
	<Entry><zType>TEXT_EFFECTCITY_CULTURE_LEGENDARY</zType><en-US>Legendary culture</en-US></Entry>
	<Entry><zType>TEXT_PROJECT_COUNCIL_1</zType><en-US>Council I</en-US></Entry>
	<Entry><zType>TEXT_PROJECT_COUNCIL_2</zType><en-US>Council II</en-US></Entry>
	<Entry><zType>TEXT_PROJECT_COUNCIL_3</zType><en-US>Council III</en-US></Entry>
	<Entry><zType>TEXT_PROJECT_COUNCIL_4</zType><en-US>Council IV</en-US></Entry>
	<Entry><zType>TEXT_PROJECT_ARCHIVE_1</zType><en-US>Archive I</en-US></Entry>
	<Entry><zType>TEXT_IMPROVEMENT_PYRAMIDS</zType><en-US>The Pyramids</en-US></Entry>
	<Entry><zType>TEXT_IMPROVEMENT_LIGHTHOUSE</zType><en-US>The Lighthouse</en-US></Entry>
	<Entry><zType>TEXT_IMPROVEMENT_LIBRARY_1</zType><en-US>Library</en-US></Entry>
	<Entry><zType>TEXT_UNIT_HOPLITE</zType><en-US>Hoplite</en-US></Entry>
	<Entry><zType>TEXT_UNIT_PHALANGITE</zType><en-US>Phalangite</en-US></Entry>
	<Entry><zType>TEXT_DEVELOPMENT_NONE</zType><en-US>None</en-US></Entry>
	<Entry><zType>TEXT_DEVELOPMENT_FLEDGLING</zType><en-US>Fledgling</en-US></Entry>
	<Entry><zType>TEXT_DEVELOPMENT_ESTABLISHED</zType><en-US>Established</en-US></Entry>
	<Entry><zType>TEXT_DEVELOPMENT_ADVANCED</zType><en-US>Advanced</en-US></Entry>
	<Entry><zType>TEXT_DEVELOPMENT_MASSIVE</zType><en-US>Massive</en-US></Entry>
	<Entry><zType>TEXT_VICTORY_TIME</zType><en-US>Time</en-US></Entry>
	<Entry><zType>TEXT_TURNSCALE_YEAR</zType><en-US>Year</en-US></Entry>
	<Entry><zType>TEXT_TURNSCALE_SEMESTER</zType><en-US>Semester</en-US></Entry>
	<Entry><zType>TEXT_EARLY</zType><en-US>Early</en-US></Entry>
	<Entry><zType>TEXT_LATE</zType><en-US>Late</en-US></Entry>
	<Entry><zType>TEXT_TURNSCALE_SEASON</zType><en-US>Season</en-US></Entry>
	<Entry><zType>TEXT_SPRING</zType><en-US>Spring</en-US></Entry>
	<Entry><zType>TEXT_SUMMER</zType><en-US>Summer</en-US></Entry>
	<Entry><zType>TEXT_FALL</zType><en-US>Fall</en-US></Entry>
	<Entry><zType>TEXT_WINTER</zType><en-US>Winter</en-US></Entry>
</Root>
