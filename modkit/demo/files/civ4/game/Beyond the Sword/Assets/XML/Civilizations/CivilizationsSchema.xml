<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4TraitInfos" content="eltOnly">
		<element type="TraitInfos"/>
	</ElementType>
	<ElementType name="TraitInfos" content="eltOnly">
		<element type="TraitInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="TraitInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iMaxAnarchy"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="Description" content="textOnly"/>
	<ElementType name="iMaxAnarchy" content="textOnly" dt:type="int"/>
</Schema>
