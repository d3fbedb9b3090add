"""The stock game's names, for when no RULES.TXT is at hand. A position is the number in a save."""


def _names(listing: str) -> tuple[str, ...]:
    return tuple(name.strip() for name in listing.split(","))


COLOURS = _names("red, white, green, blue, yellow, cyan, orange, purple")
BARBARIAN_LEVELS = _names("Villages only, Roving bands, Restless tribes, Raging hordes")
DIFFICULTIES = _names("Chieftain, Warlord, Prince, King, Emperor, Deity")
GAME_MODES = _names("Single player, Hot seat, E-mail, Network, Network, Network, Network")
GOVERNMENTS = _names("Anarchy, Despotism, Monarchy, Communism, Fundamentalism, Republic, Democracy")
ORDERS = _names("""
    Fortify, Fortified, Sleep, Build Fortress, Build Road, Build Irrigation, Build Mine,
    Transform, Clean Pollution, Build Airbase, Go to
""")
TERRAINS = _names("""
    Desert, Plains, Grassland, Forest, Hills, Mountains, Tundra, Glacier, Swamp, Jungle, Ocean
""")
TERRAIN_CODES = _names("""
    Drt, Pln, Grs, For, Hil, Mou, Tun, Gla, Swa, Jun, Oce
""")
ADVANCES = _names("""
    Advanced Flight, Alphabet, Amphibious Warfare, Astronomy, Atomic Theory, Automobile, Banking,
    Bridge Building, Bronze Working, Ceremonial Burial, Chemistry, Chivalry, Code of Laws,
    Combined Arms, Combustion, Communism, Computers, Conscription, Construction, The Corporation,
    Currency, Democracy, Economics, Electricity, Electronics, Engineering, Environmentalism,
    Espionage, Explosives, Feudalism, Flight, Fundamentalism, Fusion Power, Genetic Engineering,
    Guerrilla Warfare, Gunpowder, Horseback Riding, Industrialization, Invention, Iron Working,
    Labor Union, The Laser, Leadership, Literacy, Machine Tools, Magnetism, Map Making, Masonry,
    Mass Production, Mathematics, Medicine, Metallurgy, Miniaturization, Mobile Warfare, Monarchy,
    Monotheism, Mysticism, Navigation, Nuclear Fission, Nuclear Power, Philosophy, Physics,
    Plastics, Plumbing, Polytheism, Pottery, Radio, Railroad, Recycling, Refining, Refrigeration,
    The Republic, Robotics, Rocketry, Sanitation, Seafaring, Space Flight, Stealth, Steam Engine,
    Steel, Superconductor, Tactics, Theology, Theory of Gravity, Trade, University, Warrior Code,
    The Wheel, Writing, Future Technology, User Def Tech A, User Def Tech B, User Def Tech C,
    Extra Advance 1, Extra Advance 2, Extra Advance 3, Extra Advance 4, Extra Advance 5,
    Extra Advance 6, Extra Advance 7
""")
# RULES.TXT names a prerequisite by the code of its row, whatever that row is now called.
ADVANCE_CODES = _names("""
    AFl, Alp, Amp, Ast, Ato, Aut, Ban, Bri, Bro, Cer, Che, Chi, CoL, CA, Cmb, Cmn, Cmp, Csc, Cst,
    Cor, Cur, Dem, Eco, E1, E2, Eng, Env, Esp, Exp, Feu, Fli, Fun, FP, Gen, Gue, Gun, Hor, Ind,
    Inv, Iro, Lab, Las, Ldr, Lit, Too, Mag, Map, Mas, MP, Mat, Med, Met, Min, Mob, Mon, MT, Mys,
    Nav, NF, NP, Phi, Phy, Pla, Plu, PT, Pot, Rad, RR, Rec, Ref, Rfg, Rep, Rob, Roc, San, Sea,
    SFl, Sth, SE, Stl, Sup, Tac, The, ToG, Tra, Uni, War, Whe, Wri, ..., U1, U2, U3, X1, X2, X3,
    X4, X5, X6, X7
""")
IMPROVEMENTS = _names("""
    Nothing, Palace, Barracks, Granary, Temple, MarketPlace, Library, Courthouse, City Walls,
    Aqueduct, Bank, Cathedral, University, Mass Transit, Colosseum, Factory, Manufacturing Plant,
    SDI Defense, Recycling Center, Power Plant, Hydro Plant, Nuclear Plant, Stock Exchange,
    Sewer System, Supermarket, Superhighways, Research Lab, SAM Missile Battery, Coastal Fortress,
    Solar Plant, Harbor, Offshore Platform, Airport, Police Station, Port Facility, SS Structural,
    SS Component, SS Module, (Capitalization), Pyramids, Hanging Gardens, Colossus, Lighthouse,
    Great Library, Oracle, Great Wall, Sun Tzu's War Academy, King Richard's Crusade,
    Marco Polo's Embassy, Michelangelo's Chapel, Copernicus' Observatory, Magellan's Expedition,
    Shakespeare's Theatre, Leonardo's Workshop, J. S. Bach's Cathedral, Isaac Newton's College,
    Adam Smith's Trading Co., Darwin's Voyage, Statue of Liberty, Eiffel Tower, Women's Suffrage,
    Hoover Dam, Manhattan Project, United Nations, Apollo Program, SETI Program, Cure for Cancer
""")
# Test of Time inserts this before the spaceship parts.
TRANSPORTER_ROW, TRANSPORTER = 35, "Transporter"
UNITS = _names("""
    Settlers, Engineers, Warriors, Phalanx, Archers, Legion, Pikemen, Musketeers, Fanatics,
    Partisans, Alpine Troops, Riflemen, Marines, Paratroopers, Mech. Inf., Horsemen, Chariot,
    Elephant, Crusaders, Knights, Dragoons, Cavalry, Armor, Catapult, Cannon, Artillery, Howitzer,
    Fighter, Bomber, Helicopter, Stlth Ftr., Stlth Bmbr., Trireme, Caravel, Galleon, Frigate,
    Ironclad, Destroyer, Cruiser, AEGIS Cruiser, Battleship, Submarine, Carrier, Transport,
    Cruise Msl., Nuclear Msl., Diplomat, Spy, Caravan, Freight, Explorer
""")
# In tens, one digit for each of the units above.
UNIT_HIT_POINTS = tuple(map(int, "221111122222223111112231223222221122333343431111111"))
TRIBES = _names("""
    Romans, Babylonians, Germans, Egyptians, Americans, Greeks, Indians, Russians, Zulus, French,
    Aztecs, Chinese, English, Mongols, Celts, Japanese, Vikings, Spanish, Persians, Carthaginians,
    Sioux
""")
LEADERS = _names("""
    Caesar, Hammurabi, Frederick, Ramesses, Abe Lincoln, Alexander, Mohandas Gandhi, Lenin, Shaka,
    Louis XIV, Montezuma, Mao Tse Tung, Henry VIII, Genghis Khan, Cunobelin, Tokugawa, Canute,
    Philip II, Xerxes, Hannibal, Sitting Bull
""")
FEMALE_LEADERS = _names("""
    Livia, Ishtari, Maria Theresa, Cleopatra, E. Roosevelt, Hippolyta, Indira Gandhi,
    Catherine the Great, Shakala, Joan of Arc, Nazca, Wu Zhao, Elizabeth I, Bortei, Boadicea,
    Amaterasu, Gunnhild, Isabella, Scheherezade, Dido, Sacajawea
""")
SAVE_SUFFIXES = (".scn", ".sav", ".hot", ".net", ".eml", ".alt")
