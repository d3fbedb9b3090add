"""What a mod's C++ shows of how its DLL reads the XML: tables, tags, references and defines."""
