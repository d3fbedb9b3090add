"""The fields that name files of art and sound, by their path under `Assets`."""

BUTTON_SIDE = 64
"""In pixels. So are the cells of an atlas."""
_ART_FIELDS = """BackgroundKFM BorderFile Button ClimatePath Detail GenericTechButton Grid KFM
    LateModelFile ModelFile MovieFile NIF NoShaderNIF Path SHADERNIF ShadowNIF SymbolPath
    TechButton Texture TextureFile VarietyButton WaterLevelDecalPath WaterLevelGlossPath"""
ART_FIELDS = frozenset(_ART_FIELDS.split())
ART_SUFFIXES = (".dds", ".tga", ".bmp", ".nif", ".kfm", ".bik")
SOUND_SUFFIXES = (".wav", ".mp3")
"""A sound's `Filename` has none."""

SOUND = "SoundData"
SOUND_SCRIPTS = ("Script2DSound", "Script3DSound")
