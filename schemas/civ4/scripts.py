"""How Civilization IV's Python and its XML name each other."""

from schemas.civ4.tables import DEFINE, TABLE_FILES, TEXT

ANY_TYPE = "Type"
"""Stands for an entry of any table with a `<Type>`, since those share one list of names."""
SETTERS = ("setDefineINT", "setDefineFLOAT", "setDefineSTRING")
PROBE = "getInfoTypeForStringWithHiddenAssert"
"""Some mods' DLLs have it, for names that may well be absent."""

# The methods that take a name, whatever they are called on, and the kind that it should be of.
LOOKUPS = {
    **dict.fromkeys(("getInfoTypeForString", "findInfoTypeNum", "getTypesEnum", PROBE), ANY_TYPE),
    **dict.fromkeys(("getText", "getColorText", "getObjectText", "getPlainText"), TEXT),
    **dict.fromkeys(("getDefineINT", "getDefineFLOAT", "getDefineSTRING", *SETTERS), DEFINE),
    **{f"get{kind}": kind for kind in TABLE_FILES if kind.endswith("ArtInfo")},
}

# The methods whose first argument is a position in one table.
POSITION_TAKERS = {
    **{f"get{kind}": kind for kind in TABLE_FILES if kind.endswith("Info") and "Art" not in kind},
    **dict.fromkeys(("isHasTech", "setHasTech", "canResearch"), "TechInfo"),
    **dict.fromkeys(("isHasPromotion", "setHasPromotion"), "PromotionInfo"),
    **dict.fromkeys(("getNumRealBuilding", "setNumRealBuilding"), "BuildingInfo"),
    **dict.fromkeys(("getNumBuilding", "getNumActiveBuilding"), "BuildingInfo"),
    "getBuildingClassCount": "BuildingClassInfo",
    "getUnitClassCount": "UnitClassInfo",
    "initUnit": "UnitInfo",
    "isCivic": "CivicInfo",
    "setBonusType": "BonusInfo",
    "setFeatureType": "FeatureInfo",
    "setImprovementType": "ImprovementInfo",
    "setTerrainType": "TerrainInfo",
}

MAP_FOLDERS = ("PublicMaps", "PrivateMaps")
"""Beside `Assets`. A map script is a module too."""
GAME_MODULE = "CvPythonExtensions"
EVENT_MODULE = "CvRandomEventInterface"
EVENT_KINDS = ("EventInfo", "EventTriggerInfo")
_UNDECIDED = "Whether it can happen is left to chance"
# The fields that name a function of that module, and what happens if it is missing.
EVENT_FUNCTIONS = {
    "PythonCallback": "Its effect is lost",
    "PythonHelp": "It has no help text",
    "PythonCanDo": _UNDECIDED,
    "PythonCanDoCity": _UNDECIDED,
    "PythonCanDoUnit": _UNDECIDED,
    "PythonExpireCheck": "When it expires is left to chance",
}
_LACKING = """applyFiringPins applyHalberd applyHeresy2 applyLongRangeFighters applyMetalDecks
    applyOverwhelmDone1 applyReinforcedHull applyRifledCannon applySmokelessPowder
    applyStrongerFittings applyTowerShield canApplyOverwhelmDone1 getHelpFarmBandit2
    getHelpOverwhelmDone1 getHelpTheGoths1"""
LACKING_IN_THE_GAME = frozenset(_LACKING.split())
"""Functions that Beyond the Sword 3.19's own events name, and that its module lacks."""

_SWITCHED = """canBuild canConstruct canDeclareWar canDoCivic canFoundCitiesOnWater canResearch
    canTrain cannotConstruct cannotDoCivic cannotFoundCity cannotHandleAction cannotResearch
    cannotSpreadReligion cannotTrain getBuildingCostMod getCityFoundValue getUnitCostMod
    isPlayerResearch unitCannotMoveInto onUnitCreated onUnitLost onUnitSelected onUpdate"""
# The methods that the DLL calls only while a define is not 0.
CALLBACK_SWITCHES = {
    method: f"USE_{''.join(f'_{c}' if c.isupper() else c for c in method).upper()}_CALLBACK"
    for method in _SWITCHED.split()
} | {"onUnitSetXY": "USE_ON_UNIT_SET_XY_CALLBACK"}
# The stock DLL misspells this one, so that the define in the game's own file does nothing.
STOCK_SWITCHES = {"cannotSpreadReligion": "USE_USE_CANNOT_SPREAD_RELIGION_CALLBACK"}
CALLBACK_MODULES = ("gameutils", "eventmanager")
"""How the names of the modules with such methods end."""

# What the game's program has built in, or as compiled files: Python 2.4's library, and wxPython.
_BUILT_IN = """wx wxPython __builtin__ __future__ __main__ aifc anydbm array
    asynchat asyncore atexit audiodev audioop base64 BaseHTTPServer Bastion bdb binascii binhex
    bisect bsddb bz2 calendar cgi CGIHTTPServer cgitb chunk cmath cmd code codecs codeop collections
    colorsys commands compileall compiler ConfigParser Cookie cookielib copy copy_reg cPickle
    cStringIO csv datetime dbhash decimal difflib dircache dis distutils doctest DocXMLRPCServer
    dumbdbm dummy_thread dummy_threading email encodings errno exceptions filecmp fileinput fnmatch
    formatter fpformat ftplib gc getopt getpass gettext glob gopherlib gzip heapq hmac hotshot
    htmlentitydefs htmllib HTMLParser httplib ihooks imageop imaplib imghdr imp imputil inspect
    itertools keyword linecache locale logging macpath macurl2path mailbox mailcap markupbase
    marshal math md5 mhlib mimetools mimetypes MimeWriter mimify mmap modulefinder msvcrt multifile
    mutex netrc new nntplib nt ntpath nturl2path opcode operator optparse os os2emxpath parser pdb
    pickle pickletools pipes pkgutil platform popen2 poplib posixfile posixpath pprint profile
    pstats pty py_compile pyclbr pydoc pyexpat Queue quopri random re reconvert regex regsub repr
    rexec rfc822 rgbimg rlcompleter robotparser sched select sets sgmllib sha shelve shlex shutil
    signal SimpleHTTPServer SimpleXMLRPCServer site smtpd smtplib sndhdr socket SocketServer sre
    sre_compile sre_constants sre_parse stat statcache statvfs string StringIO stringold stringprep
    strop struct subprocess sunau sunaudio symbol symtable sys tabnanny tarfile telnetlib tempfile
    textwrap this thread threading time timeit Tkinter toaiff token tokenize trace traceback tty
    types tzparse unicodedata unittest urllib urllib2 urlparse user UserDict UserList UserString uu
    warnings wave weakref webbrowser whichdb whrandom winsound xdrlib xml xmllib xmlrpclib zipfile
    zipimport zlib _bisect _codecs _csv _heapq _hotshot _locale _random _socket _sre _ssl _strptime
    _subprocess _threading_local _weakref _winreg"""
BUILT_IN_MODULES = frozenset((GAME_MODULE, *_BUILT_IN.split()))
