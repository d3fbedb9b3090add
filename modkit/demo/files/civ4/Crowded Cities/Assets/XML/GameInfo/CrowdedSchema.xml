<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4WorldInfos" content="eltOnly">
		<element type="WorldInfos"/>
	</ElementType>
	<ElementType name="WorldInfos" content="eltOnly">
		<element type="WorldInfo" maxOccurs="*"/>
	</ElementType>
	<ElementType name="WorldInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Description"/>
		<element type="iGridWidth"/>
		<element type="iGridHeight"/>
		<element type="iNumCitiesAnarchyPercent"/>
		<element type="iResearchPercent"/>
		<element type="iDistanceMaintenancePercent"/>
		<element type="iNumCitiesMaintenancePercent"/>
		<element type="iColonyMaintenancePercent"/>
		<element type="iCrowdingPercent"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="Description" content="textOnly"/>
	<ElementType name="iGridWidth" content="textOnly" dt:type="int"/>
	<ElementType name="iGridHeight" content="textOnly" dt:type="int"/>
	<ElementType name="iNumCitiesAnarchyPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iResearchPercent" content="textOnly" dt:type="int"/>
	<ElementType name="iDistanceMaintenancePercent" content="textOnly" dt:type="int"/>
	<ElementType name="iNumCitiesMaintenancePercent" content="textOnly" dt:type="int"/>
	<ElementType name="iColonyMaintenancePercent" content="textOnly" dt:type="int"/>
	<ElementType name="iCrowdingPercent" content="textOnly" dt:type="int"/>
</Schema>
