<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4Defines" content="eltOnly">
		<element type="Define" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Define" content="eltOnly">
		<element type="DefineName"/>
		<element type="iDefineIntVal" minOccurs="0"/>
		<element type="fDefineFloatVal" minOccurs="0"/>
		<element type="DefineTextVal" minOccurs="0"/>
	</ElementType>
	<ElementType name="DefineName" content="textOnly"/>
	<ElementType name="iDefineIntVal" content="textOnly" dt:type="int"/>
	<ElementType name="fDefineFloatVal" content="textOnly"/>
	<ElementType name="DefineTextVal" content="textOnly"/>
</Schema>
