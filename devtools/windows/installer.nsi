; Modkit's installer. package.py defines VERSION, VERSION_NUMBERS, FOLDER, RUNTIME, PYTHON_DLL,
; FILE_LIST, ICON, KILOBYTES, OUTPUT and perhaps FAST.
;
;   /S       ask nothing
;   /PATH    put the command on the PATH
;   /D=DIR   install there. It comes last, and has no quotes

Target amd64-unicode
!ifdef FAST
    SetCompress off
!else
    SetCompressor /SOLID lzma
    SetCompressorDictSize 32
!endif
RequestExecutionLevel user
ManifestDPIAware true
AllowSkipFiles off

!include FileFunc.nsh
!include LogicLib.nsh
!include MUI2.nsh
!include Sections.nsh
!include TextFunc.nsh
!include WinVer.nsh

!define RECORD "Software\Microsoft\Windows\CurrentVersion\Uninstall\Modkit"
!define APPLICATION "Software\Classes\Applications\modkit-gui.exe"
!define WINDOW "$INSTDIR\modkit-gui.exe"
; Named so that it cannot replace another program's, in a folder that they share.
!define UNINSTALLER "$INSTDIR\uninstall-modkit.exe"

; Exit statuses. 1 and 2 are NSIS's own, for cancelled and failed.
!define STILL_RUNNING 3
!define PATH_NOT_CHANGED 4

Name "Modkit"
Caption "Modkit ${VERSION} Setup"
BrandingText "Modkit ${VERSION}"
OutFile "${OUTPUT}"
InstallDir "$LOCALAPPDATA\Programs\Modkit"
InstallDirRegKey HKCU "${RECORD}" InstallLocation

VIProductVersion ${VERSION_NUMBERS}
VIAddVersionKey ProductName "Modkit"
VIAddVersionKey ProductVersion "${VERSION}"
VIAddVersionKey FileVersion "${VERSION}"
VIAddVersionKey FileDescription "Modkit Setup"
VIAddVersionKey LegalCopyright ""

!define MUI_ICON "${ICON}"
!define MUI_UNICON "${ICON}"
!define MUI_COMPONENTSPAGE_NODESC
!define MUI_COMPONENTSPAGE_TEXT_TOP "Modkit is installed for you alone, and needs no administrator. \
    It changes nothing in your games."
!define MUI_FINISHPAGE_RUN "${WINDOW}"
!define MUI_UNCONFIRMPAGE_TEXT_TOP "Modkit will be removed. Your mods, settings and backups stay."
!insertmacro MUI_PAGE_COMPONENTS
!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English

!macro ForEachFileType ACTION
    ; Civilization II
    !insertmacro ${ACTION} .sav
    !insertmacro ${ACTION} .scn
    !insertmacro ${ACTION} .net
    !insertmacro ${ACTION} .hot
    !insertmacro ${ACTION} .mp
    ; Civilization IV
    !insertmacro ${ACTION} .Civ4SavedGame
    !insertmacro ${ACTION} .CivWarlordsSave
    !insertmacro ${ACTION} .CivBeyondSwordSave
    !insertmacro ${ACTION} .Civ4WorldBuilderSave
    !insertmacro ${ACTION} .CivWarlordsWBSave
    !insertmacro ${ACTION} .CivBeyondSwordWBSave
!macroend

; An entry under SystemFileAssociations joins the menu of whichever program owns the type.
!macro AddMenuEntry TYPE
    StrCpy $0 "Software\Classes\SystemFileAssociations\${TYPE}\shell\Modkit"
    WriteRegStr HKCU $0 "" "Open with Modkit"
    WriteRegStr HKCU $0 Icon "${WINDOW}"
    WriteRegStr HKCU $0 NeverDefault ""
    WriteRegStr HKCU "$0\command" "" '"${WINDOW}" "%1"'
    WriteRegStr HKCU "${APPLICATION}\SupportedTypes" "${TYPE}" ""
!macroend

!macro RemoveMenuEntry TYPE
    DeleteRegKey HKCU "Software\Classes\SystemFileAssociations\${TYPE}\shell\Modkit"
    DeleteRegKey /ifempty HKCU "Software\Classes\SystemFileAssociations\${TYPE}\shell"
    DeleteRegKey /ifempty HKCU "Software\Classes\SystemFileAssociations\${TYPE}"
!macroend

; Leaves in $0 what path_entry.py returned: 0 if it changed the PATH, 10 if there was no need.
!macro ChangePath ACTION DIRECTORY
    StrCpy $0 "not run"
    ExecWait '"$INSTDIR\${RUNTIME}\pythonw.exe" -I "$INSTDIR\${RUNTIME}\path_entry.py" \
        ${ACTION} "${DIRECTORY}"' $0
    SendMessage ${HWND_BROADCAST} ${WM_SETTINGCHANGE} 0 "STR:Environment" /TIMEOUT=2000
!macroend

!macro RequireModkitClosed
    ; Every Modkit process has this loaded, and Windows lets nobody write to a loaded DLL.
    StrCpy $0 "$INSTDIR\${RUNTIME}\${PYTHON_DLL}"
    ${DoWhile} ${FileExists} $0
        ClearErrors
        FileOpen $1 $0 a
        ${IfNot} ${Errors}
            FileClose $1
            ${Break}
        ${EndIf}
        ${IfNot} ${Cmd} `MessageBox MB_RETRYCANCEL|MB_ICONEXCLAMATION \
            "Modkit is running. Save your work, close Modkit, and choose Retry." /SD IDCANCEL IDRETRY`
            SetErrorLevel ${STILL_RUNNING}
            Quit
        ${EndIf}
    ${Loop}
!macroend

; Only what the installed version lists as its own. The list has each folder after its contents.
!macro RemoveListedFiles
    ClearErrors
    FileOpen $0 "$INSTDIR\${FILE_LIST}" r
    ${IfNot} ${Errors}
        SetDetailsPrint textonly
        ${Do}
            ClearErrors
            FileReadUTF16LE $0 $1
            ${IfThen} ${Errors} ${|} ${Break} ${|}
            ${TrimNewLines} $1 $1
            StrCpy $2 $1 "" -1
            ${If} $2 == "\"
                RMDir "$INSTDIR\$1"
            ${ElseIf} $2 != ""
                Delete "$INSTDIR\$1"
            ${EndIf}
        ${Loop}
        SetDetailsPrint both
        FileClose $0
        Delete "$INSTDIR\${FILE_LIST}"
        RMDir "$INSTDIR\${RUNTIME}"
    ${EndIf}
!macroend

Section "Modkit, in the Start menu"
    SectionIn RO
    !insertmacro RequireModkitClosed
    !insertmacro RemoveListedFiles
    ClearErrors
    CreateDirectory "$INSTDIR\${RUNTIME}"
    ${If} ${Errors}
        MessageBox MB_OK|MB_ICONSTOP "You may not write to $INSTDIR. Run Setup again, and choose \
            a folder of your own." /SD IDOK
        Abort
    ${EndIf}

    ; The list comes first, so that running this again clears up after an interrupted installation.
    SetOutPath "$INSTDIR\${RUNTIME}"
    File "/oname=$INSTDIR\${FILE_LIST}" "${FOLDER}\${FILE_LIST}"
    SetOutPath $INSTDIR
    File /r "${FOLDER}\*"
    WriteUninstaller "${UNINSTALLER}"
    CreateShortcut "$SMPROGRAMS\Modkit.lnk" "${WINDOW}"

    WriteRegStr HKCU "${RECORD}" DisplayName "Modkit"
    WriteRegStr HKCU "${RECORD}" DisplayVersion "${VERSION}"
    WriteRegStr HKCU "${RECORD}" DisplayIcon "${WINDOW}"
    WriteRegStr HKCU "${RECORD}" InstallLocation $INSTDIR
    WriteRegStr HKCU "${RECORD}" UninstallString '"${UNINSTALLER}"'
    WriteRegStr HKCU "${RECORD}" QuietUninstallString '"${UNINSTALLER}" /S'
    WriteRegDWORD HKCU "${RECORD}" EstimatedSize ${KILOBYTES}
    WriteRegDWORD HKCU "${RECORD}" NoModify 1
    WriteRegDWORD HKCU "${RECORD}" NoRepair 1

    WriteRegStr HKCU "${APPLICATION}" FriendlyAppName "Modkit"
    WriteRegStr HKCU "${APPLICATION}\shell\open\command" "" '"${WINDOW}" "%1"'
    !insertmacro ForEachFileType AddMenuEntry
    ; Old World's saves are zips. Modkit is only one of the choices under "Open with" for those.
    WriteRegStr HKCU "${APPLICATION}\SupportedTypes" .zip ""
    ${RefreshShellIcons}
SectionEnd

Section /o "The modkit command, on the PATH" OnThePath
SectionEnd

; The value AddedToPath names the folder that we put on the PATH, so that we take off no other.
Section
    ReadRegStr $3 HKCU "${RECORD}" AddedToPath
    ${If} $3 != ""
        ${If} $3 != $INSTDIR
        ${OrIfNot} ${SectionIsSelected} ${OnThePath}
            !insertmacro ChangePath remove $3
            DeleteRegValue HKCU "${RECORD}" AddedToPath
        ${EndIf}
    ${EndIf}
    ${If} ${SectionIsSelected} ${OnThePath}
        !insertmacro ChangePath add $INSTDIR
        ${If} $0 == 0
            WriteRegStr HKCU "${RECORD}" AddedToPath $INSTDIR
        ${ElseIf} $0 != 10
            MessageBox MB_OK|MB_ICONEXCLAMATION "Modkit is installed, but its folder could not be \
                added to your PATH, which is left as it was." /SD IDOK
            SetErrorLevel ${PATH_NOT_CHANGED}
        ${EndIf}
    ${EndIf}
SectionEnd

Function .onInit
    ${IfNot} ${AtLeastWin10}
        MessageBox MB_OK|MB_ICONSTOP "Modkit needs Windows 10 or later." /SD IDOK
        Abort
    ${EndIf}
    ReadRegStr $0 HKCU "${RECORD}" AddedToPath
    ${GetParameters} $1
    ClearErrors
    ${GetOptions} $1 /PATH $1
    ${IfNot} ${Errors}
    ${OrIf} $0 != ""
        !insertmacro SelectSection ${OnThePath}
    ${EndIf}
FunctionEnd

Section Uninstall
    !insertmacro RequireModkitClosed
    ; These belong to the latest installation, which may be in another folder.
    ReadRegStr $0 HKCU "${RECORD}" InstallLocation
    ${If} $0 == $INSTDIR
        ReadRegStr $3 HKCU "${RECORD}" AddedToPath
        ${If} $3 != ""
            !insertmacro ChangePath remove $3
        ${EndIf}
        !insertmacro ForEachFileType RemoveMenuEntry
        DeleteRegKey HKCU "${APPLICATION}"
        DeleteRegKey HKCU "${RECORD}"
        Delete "$SMPROGRAMS\Modkit.lnk"
        ${RefreshShellIcons}
    ${EndIf}
    !insertmacro RemoveListedFiles
    Delete "${UNINSTALLER}"
    SetOutPath $TEMP
    RMDir $INSTDIR
SectionEnd
