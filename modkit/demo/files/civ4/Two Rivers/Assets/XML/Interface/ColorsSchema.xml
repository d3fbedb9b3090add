<?xml version="1.0"?>
<Schema xmlns="urn:schemas-microsoft-com:xml-data" xmlns:dt="urn:schemas-microsoft-com:datatypes">
	<ElementType name="Civ4ColorVals" content="eltOnly">
		<element type="ColorVals"/>
	</ElementType>
	<ElementType name="ColorVals" content="eltOnly">
		<element type="ColorVal" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="Civ4PlayerColorInfos" content="eltOnly">
		<element type="PlayerColorInfos"/>
	</ElementType>
	<ElementType name="PlayerColorInfos" content="eltOnly">
		<element type="PlayerColorInfo" minOccurs="0" maxOccurs="*"/>
	</ElementType>
	<ElementType name="ColorVal" content="eltOnly">
		<element type="Type"/>
		<element type="fRed"/>
		<element type="fGreen"/>
		<element type="fBlue"/>
		<element type="fAlpha"/>
	</ElementType>
	<ElementType name="PlayerColorInfo" content="eltOnly">
		<element type="Type"/>
		<element type="ColorTypePrimary"/>
		<element type="ColorTypeSecondary"/>
	</ElementType>
	<ElementType name="Type" content="textOnly"/>
	<ElementType name="fRed" content="textOnly" dt:type="float"/>
	<ElementType name="fGreen" content="textOnly" dt:type="float"/>
	<ElementType name="fBlue" content="textOnly" dt:type="float"/>
	<ElementType name="fAlpha" content="textOnly" dt:type="float"/>
	<ElementType name="ColorTypePrimary" content="textOnly"/>
	<ElementType name="ColorTypeSecondary" content="textOnly"/>
</Schema>
