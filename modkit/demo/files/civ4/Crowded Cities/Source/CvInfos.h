// A real mod has whole files. The demo has only what it adds.

class CvWorldInfo : public CvInfoBase
{
public:
	int getCrowdingPercent() const { return m_iCrowdingPercent; }

	bool read(CvXMLLoadUtility* pXML)
	{
		pXML->GetChildXmlValByName(&m_iCrowdingPercent, "iCrowdingPercent");
		return true;
	}

protected:
	int m_iCrowdingPercent;
};
