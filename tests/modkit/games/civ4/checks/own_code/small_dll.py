"""The demo mod, with a small DLL's C++ and promotions that have tags of their own."""

from pathlib import Path

from tests.helpers import opened, write

GLOBALS = """
enum TechTypes { NO_TECH = -1 };
enum UnitTypes { NO_UNIT = -1 };
enum BuildingTypes { NO_BUILDING = -1 };
enum BuildingClassTypes { NO_BUILDINGCLASS = -1 };
class CvInfoBase { public: virtual bool read(CvXMLLoadUtility* pXML); };
class CvTechInfo : public CvInfoBase { public: bool readPass2(CvXMLLoadUtility* pXML); };
class CvPromotionInfo : public CvInfoBase {
public:
    void read(FDataStreamBase* pStream) { log("iInTheCache"); }
    bool read(CvXMLLoadUtility* pXML);
    %s
};
class CvGlobals {
    std::vector<CvTechInfo*>& getTechInfo();
    std::vector<CvPromotionInfo*>& getPromotionInfo();
};
"""
INFOS = """
bool CvInfoBase::read(CvXMLLoadUtility* pXML) {
    pXML->GetChildXmlValByName(m_szType, "Type");
    pXML->GetChildXmlValByName(m_szTextKey, "Description");
}
bool CvTechInfo::readPass2(CvXMLLoadUtility* pXML) {
    if (gDLL->getXMLIFace()->SetToChildByTagName(pXML->GetXML(), "OrPreReqs")) {
        pXML->InitList(&m_piOr, GC.getNUM_OR_TECH_PREREQS(), -1);
        pXML->GetChildXmlVal(szText);
        m_piOr[0] = (TechTypes)GC.getInfoTypeForString(szText);
    }
}
bool CvPromotionInfo::read(CvXMLLoadUtility* pXML) {
    CvInfoBase::read(pXML);
    pXML->GetChildXmlValByName(&m_iCombat, "iCombatPercent");
    %s
}
"""
BY_POSITION = "for (it = aInfos.begin(); it != aInfos.end(); ++it) { (*it)->readPass2(this); }"
BY_TYPE = "int iAt = GC.getInfoTypeForString(szType); aInfos[iAt]->readPass2(this);"
LOADER = r"""
bool CvXMLLoadUtility::SetGlobalDefines() { ReadGlobalDefines("xml\\GlobalDefines.xml", cache); }
void CvXMLLoadUtility::SetVariableListTagPair(int** p, const char* szTag) { FindInInfoClass(sz); }
void CvXMLLoadUtility::SetNames(std::vector<int>& a, const char* szTag) { FindInInfoClass(sz); }
void CvXMLLoadUtility::LoadGlobalClassInfo(std::vector<T*>& aInfos, bool bTwoPass) {
    gDLL->enumerateFiles(files, CvString::format("modules\\*_%%s.xml", szRoot));
    aInfos[iIndex] = pClassInfo;
    %s
}
bool CvXMLLoadUtility::LoadPreMenuGlobals() {
    %s
}
"""
TABLES = {
    "Tech": "Technologies",
    "Promotion": "Units",
    "Unit": "Units",
    "Building": "Buildings",
    "BuildingClass": "Buildings",
}


def load(name, folder):
    path = f"Civ4{name}Infos/{name}Infos/{name}Info"
    arguments = f'GC.get{name}Info(), "CIV4{name}Infos", "{folder}", "{path}", true'
    return f"LoadGlobalClassInfo({arguments});\n"


class SmallDll:
    """Writes the mod's files, and checks it."""

    def __init__(self, demo):
        self.request = demo.civ4
        self.code()

    def write(self, path, text):
        return write(self.request.path / path, text)

    def code(self, read="", members="", header="", other="", loads="", passes=BY_POSITION):
        every = "".join(load(*each) for each in TABLES.items()) + loads
        self.write("Source/CvGameCoreDLL.h", header + GLOBALS % members)
        self.write("Source/CvInfos.cpp", INFOS % read)
        self.write("Source/CvXMLLoadUtilitySet.cpp", LOADER % (passes, every))
        self.write("Source/CvPlayer.cpp", other)

    def table(self, name, folder, *entries, path=None):
        """Each entry is on a line of its own, from the second."""
        rows = "".join(f"\n<{name}Info>{entry}</{name}Info>" for entry in entries)
        text = f"<Civ4{name}Infos><{name}Infos>{rows}</{name}Infos></Civ4{name}Infos>"
        return self.write(path or f"Assets/XML/{folder}/CIV4{name}Infos.xml", text)

    def promotions(self, *fields):
        entries = (f"<Type>PROMOTION_{n}</Type>{each}" for n, each in enumerate(fields))
        self.table("Promotion", "Units", *entries)

    def found(self, key):
        findings = opened(self.request).check()["findings"]
        return [f | {"at": (Path(f["file"]).name, f["line"])} for f in findings if f["key"] == key]
