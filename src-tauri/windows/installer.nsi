; Installs the tray app and the command line for one user. `src-tauri/windows/installer` defines
; VERSION, FILES and OUT.

Target amd64-unicode
ManifestDPIAware true
RequestExecutionLevel user

!include MUI2.nsh

!define UNINSTALL "Software\Microsoft\Windows\CurrentVersion\Uninstall\Tidings"
!define MUI_ICON "..\..\icons\icon.ico"
!define MUI_UNICON "..\..\icons\icon.ico"
!define MUI_FINISHPAGE_RUN "$INSTDIR\tidings-desktop.exe"
!define MUI_FINISHPAGE_RUN_PARAMETERS "--open"

Name "Tidings"
OutFile "${OUT}"
; The data folder is %LOCALAPPDATA%\tidings, and is never touched here.
InstallDir "$LOCALAPPDATA\Programs\Tidings"
InstallDirRegKey HKCU "${UNINSTALL}" InstallLocation

!insertmacro MUI_PAGE_DIRECTORY
!insertmacro MUI_PAGE_INSTFILES
!insertmacro MUI_PAGE_FINISH
!insertmacro MUI_UNPAGE_CONFIRM
!insertmacro MUI_UNPAGE_INSTFILES
!insertmacro MUI_LANGUAGE English
!insertmacro MUI_LANGUAGE SimpChinese

LangString RUNNING ${LANG_ENGLISH} "Tidings is running. Quit it from its icon in the tray, and try again."
LangString RUNNING ${LANG_SIMPCHINESE} "Tidings 正在运行。请通过托盘图标退出，然后重试。"

; A program that is running cannot be deleted. It is not killed, since it may be sending.
!macro Remove PROGRAM
  ${Do}
    Delete "$INSTDIR\${PROGRAM}"
    ${IfNot} ${FileExists} "$INSTDIR\${PROGRAM}"
      ${Break}
    ${EndIf}
    ${If} ${Cmd} `MessageBox MB_RETRYCANCEL "$(RUNNING)" /SD IDCANCEL IDCANCEL`
      Abort
    ${EndIf}
  ${Loop}
!macroend

Section
  !insertmacro Remove tidings-desktop.exe
  !insertmacro Remove tidings.exe
  SetOutPath "$INSTDIR"
  File "${FILES}/*"
  WriteUninstaller "$INSTDIR\uninstall.exe"
  CreateShortcut "$SMPROGRAMS\Tidings.lnk" "$INSTDIR\tidings-desktop.exe" "--open"

  WriteRegStr HKCU "${UNINSTALL}" DisplayName "Tidings"
  WriteRegStr HKCU "${UNINSTALL}" DisplayVersion "${VERSION}"
  WriteRegStr HKCU "${UNINSTALL}" DisplayIcon "$INSTDIR\tidings-desktop.exe"
  WriteRegStr HKCU "${UNINSTALL}" InstallLocation "$INSTDIR"
  WriteRegStr HKCU "${UNINSTALL}" UninstallString '"$INSTDIR\uninstall.exe"'
  WriteRegDWORD HKCU "${UNINSTALL}" NoModify 1
  WriteRegDWORD HKCU "${UNINSTALL}" NoRepair 1
SectionEnd

Section Uninstall
  !insertmacro Remove tidings-desktop.exe
  !insertmacro Remove tidings.exe
  Delete "$INSTDIR\WebView2Loader.dll"
  Delete "$INSTDIR\copyright.txt"
  Delete "$INSTDIR\uninstall.exe"
  RMDir "$INSTDIR"
  Delete "$SMPROGRAMS\Tidings.lnk"

  DeleteRegKey HKCU "${UNINSTALL}"
  ; The app itself writes these: its login item, and what its notifications need.
  DeleteRegValue HKCU "Software\Microsoft\Windows\CurrentVersion\Run" "Tidings"
  DeleteRegKey HKCU "Software\Classes\AppUserModelId\app.tidings.desktop"
  DeleteRegKey HKCU "Software\Classes\tidings"
SectionEnd
