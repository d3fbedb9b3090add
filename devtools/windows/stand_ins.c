/* Parts of Windows 10 that Qt and uv call, and that Wine 8 lacks. For tests; never shipped.
 * One library plays all three parts, under the names that wine.py gives it. */

#include <windows.h>

#include <ntsecapi.h>

#define EXPORTED __declspec(dllexport)

/* bcryptprimitives.dll: the random numbers of Rust's standard library. */

EXPORTED BOOL ProcessPrng(BYTE *buffer, SIZE_T size) { return RtlGenRandom(buffer, (ULONG)size); }

/* mscms.dll: Qt asks for the screen's colour profile, and is told that there is none. */

EXPORTED HANDLE OpenColorProfileW(void *profile, DWORD access, DWORD sharing, DWORD creation) {
    return NULL;
}

EXPORTED HANDLE WcsCreateIccProfile(HANDLE profile, DWORD options) { return NULL; }

EXPORTED BOOL GetColorProfileFromHandle(HANDLE profile, BYTE *buffer, DWORD *size) { return FALSE; }

EXPORTED BOOL CloseColorProfile(HANDLE profile) { return TRUE; }

/* Windows.UI.ViewManagement.UISettings: Qt asks for the theme's colours. */

typedef struct { BYTE alpha, red, green, blue; } Colour;
enum { BACKGROUND, FOREGROUND }; /* The rest of UIColorType are shades of the accent. */

typedef struct Methods Methods;
typedef struct { const Methods *methods; } Instance;

/* IInspectable's six methods, then those of IActivationFactory or of IUISettings3. */
struct Methods {
    HRESULT (*query_interface)(Instance *, REFIID, Instance **);
    ULONG (*add_ref)(Instance *), (*release)(Instance *);
    HRESULT (*inspection[3])(void);
    union {
        HRESULT (*activate_instance)(Instance *, Instance **);
        HRESULT (*get_color_value)(Instance *, int, Colour *);
    };
    HRESULT (*add_listener)(void), (*remove_listener)(void);
};

static HRESULT be_any_interface(Instance *self, REFIID wanted, Instance **result) {
    *result = self;
    return S_OK;
}

static ULONG live_for_ever(Instance *self) { return 1; }

static HRESULT succeed(void) { return S_OK; }

static HRESULT light_theme(Instance *self, int type, Colour *result) {
    switch (type) {
    case BACKGROUND: *result = (Colour){255, 255, 255, 255}; break;
    case FOREGROUND: *result = (Colour){255, 0, 0, 0}; break;
    default: *result = (Colour){255, 0, 120, 212};
    }
    return S_OK;
}

#define INSPECTABLE be_any_interface, live_for_ever, live_for_ever, {succeed, succeed, succeed}

static Instance settings = {
    &(const Methods){INSPECTABLE, {.get_color_value = light_theme}, succeed, succeed}};

static HRESULT give_settings(Instance *self, Instance **result) {
    *result = &settings;
    return S_OK;
}

static Instance factory = {&(const Methods){INSPECTABLE, {.activate_instance = give_settings}}};

EXPORTED HRESULT DllGetActivationFactory(void *class_name, Instance **result) {
    *result = &factory;
    return S_OK;
}
