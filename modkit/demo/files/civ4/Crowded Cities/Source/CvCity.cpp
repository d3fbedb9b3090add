// A real mod has whole files. The demo has only the functions that it changes.

int CvCity::growthThreshold() const
{
	const int iSize = getPopulation();
	int iFood = GET_PLAYER(getOwnerINLINE()).getGrowthThreshold(iSize);

	// Each citizen past the fourth makes the next one dearer.
	const int iCrowd = std::max(0, iSize - 4);
	iFood += iFood * iCrowd * GC.getWorldInfo(GC.getMapINLINE().getWorldSize()).getCrowdingPercent() / 100;
	return std::max(1, iFood);
}
