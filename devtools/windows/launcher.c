/* modkit.exe and modkit-gui.exe.
 *
 * Each loads the Python beside it into its own process. So there is no second process to pass
 * arguments, Ctrl+C and the exit status to and from, and the taskbar shows Modkit's name and icon.
 * launchers.py defines RUNTIME, PYTHON_DLL, PROGRAM (the Python to run) and HAS_CONSOLE. */

#include <windows.h>

#include "definitions.h"

#define LONGEST_PATH 32768
#define CANNOT_START 2

#define FUNCTION(library, name, result, ...) ((result(*)(__VA_ARGS__))find(library, name))

/* Python ignores the rest of its variables when it is isolated. Another program's Qt plug-ins
 * would crash our Qt. */
static const WCHAR *const foreign_variables[] = {
    L"PYTHONEXECUTABLE", L"__PYVENV_LAUNCHER__", L"QT_PLUGIN_PATH", L"QT_QPA_PLATFORM_PLUGIN_PATH",
};

static void fail(void) {
    static const char message[] =
        "Modkit cannot start, because some of its files are missing or damaged. "
        "Install it again, or extract all of the zip before you run it.\r\n";
    if (HAS_CONSOLE) {
        DWORD written;
        WriteFile(GetStdHandle(STD_ERROR_HANDLE), message, sizeof message - 1, &written, NULL);
    } else {
        /* Linked to, user32 would bring in Wine's incomplete C runtime before we can load ours. */
        FARPROC box = GetProcAddress(LoadLibraryW(L"user32.dll"), "MessageBoxA");
        if (box) ((int (*)(HWND, LPCSTR, LPCSTR, UINT))box)(NULL, message, "Modkit", MB_ICONERROR);
    }
    ExitProcess(CANNOT_START);
}

static FARPROC find(HMODULE library, const char *name) {
    FARPROC function = library ? GetProcAddress(library, name) : NULL;
    if (!function) fail();
    return function;
}

/* The result lasts until the next call. */
static const WCHAR *beside_us(const WCHAR *name) {
    static WCHAR path[LONGEST_PATH + MAX_PATH];
    DWORD end = GetModuleFileNameW(NULL, path, LONGEST_PATH);
    while (end > 0 && path[end - 1] != L'\\') end--;
    lstrcpyW(path + end, name);
    return path;
}

void start(void) {
    for (SIZE_T i = 0; i < ARRAYSIZE(foreign_variables); i++)
        SetEnvironmentVariableW(foreign_variables[i], NULL);

    /* Never a DLL from the PATH, or from the current folder, which may be a stranger's mod. */
    SetDefaultDllDirectories(LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
    AddDllDirectory(beside_us(RUNTIME));
    AddDllDirectory(beside_us(RUNTIME L"\\Lib\\site-packages\\PySide6"));
    HMODULE python = LoadLibraryW(beside_us(RUNTIME L"\\" PYTHON_DLL));
    int (*py_main)(int, const WCHAR **) = FUNCTION(python, "Py_Main", int, int, const WCHAR **);

    /* Python's own C runtime splits the command line, so quotes mean what they do to python.exe. */
    HMODULE c_runtime = GetModuleHandleW(L"ucrtbase.dll");
    FUNCTION(c_runtime, "_configure_wide_argv", int, int)(1 /* Leave wildcards as they are. */);
    int count = *FUNCTION(c_runtime, "__p___argc", int *, void)();
    WCHAR **given = *FUNCTION(c_runtime, "__p___wargv", WCHAR ***, void)();

    const WCHAR **arguments = LocalAlloc(LPTR, (count + 4) * sizeof *arguments);
    if (!arguments) fail();
    arguments[0] = given[0];
    arguments[1] = L"-I";
    arguments[2] = L"-c";
    arguments[3] = PROGRAM;
    for (int i = 1; i < count; i++) arguments[i + 3] = given[i];
    FUNCTION(c_runtime, "exit", void, int)(py_main(count + 3, arguments));
}
