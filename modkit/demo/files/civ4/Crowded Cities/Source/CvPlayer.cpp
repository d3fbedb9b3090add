// A real mod has whole files. The demo has only the functions that it changes.

// The same for every player, in every era.
int CvPlayer::getGrowthThreshold(int iSize) const
{
	int iFood = GC.getDefineINT("BASE_CITY_GROWTH_THRESHOLD");
	iFood += iSize * GC.getDefineINT("CITY_GROWTH_MULTIPLIER");
	return iFood * GC.getGameSpeedInfo(GC.getGameINLINE().getGameSpeedType()).getGrowthPercent() / 100;
}
