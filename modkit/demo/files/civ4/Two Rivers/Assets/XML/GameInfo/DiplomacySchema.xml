<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4DiplomacyInfos" content="eltOnly">
		<element type="DiplomacyInfos"/>
	</ElementType>
	<ElementType name="DiplomacyInfos" content="eltOnly">
		<element type="DiplomacyInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="DiplomacyInfo" content="eltOnly">
		<element type="Type"/>
		<element type="Responses"/>
	</ElementType>
	<ElementType name="Responses" content="eltOnly">
		<element type="Response" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Response" content="eltOnly">
		<element type="Leaders"/>
		<element type="DiplomacyText"/>
	</ElementType>
	<ElementType name="Leaders" content="eltOnly">
		<element type="Leader" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Leader" content="eltOnly">
		<element type="LeaderType"/>
		<element type="bLeaderType"/>
	</ElementType>
	<ElementType name="DiplomacyText" content="eltOnly">
		<element type="Text" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="LeaderType" content="textOnly"/>
	<ElementType name="bLeaderType" content="textOnly" dt:type="boolean"/>
	<ElementType name="Text" content="textOnly"/>
</Schema>
