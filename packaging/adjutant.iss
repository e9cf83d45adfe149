; The Windows installer, for Inno Setup 6.3 or later. windows.ps1 defines Version and Numbers.

[Setup]
; Windows knows an upgrade by this, so it must never change.
AppId=games.adjutant
AppName=Adjutant
AppVersion={#Version}
AppPublisher=The Adjutant contributors
VersionInfoVersion={#Numbers}
; For this user alone, so that no administrator is needed.
PrivilegesRequired=lowest
DefaultDirName={autopf}\Adjutant
DisableDirPage=yes
DisableProgramGroupPage=yes
ArchitecturesAllowed=x64compatible
ArchitecturesInstallIn64BitMode=x64compatible
MinVersion=10.0
ChangesAssociations=yes
SetupIconFile=adjutant.ico
UninstallDisplayName=Adjutant
UninstallDisplayIcon={app}\Adjutant.exe
WizardStyle=modern
SolidCompression=yes
OutputDir=..\target\packages
OutputBaseFilename=adjutant-windows-setup

[Tasks]
Name: "desktopicon"; Description: "{cm:CreateDesktopIcon}"

[Files]
Source: "..\target\windows\Adjutant\*"; DestDir: "{app}"; Flags: ignoreversion recursesubdirs

[Icons]
Name: "{autoprograms}\Adjutant"; Filename: "{app}\Adjutant.exe"
Name: "{autodesktop}\Adjutant"; Filename: "{app}\Adjutant.exe"; Tasks: desktopicon

[Registry]
Root: HKCU; Subkey: "Software\Classes\.adjutant"; ValueType: string; ValueData: "Adjutant.Campaign"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Adjutant.Campaign"; ValueType: string; ValueData: "Adjutant campaign"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Adjutant.Campaign\DefaultIcon"; ValueType: string; ValueData: "{app}\Adjutant.exe,0"
Root: HKCU; Subkey: "Software\Classes\Adjutant.Campaign\shell\open\command"; ValueType: string; ValueData: """{app}\Adjutant.exe"" ""%1"""

Root: HKCU; Subkey: "Software\Classes\.adjutant-design"; ValueType: string; ValueData: "Adjutant.Design"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Adjutant.Design"; ValueType: string; ValueData: "Adjutant design"; Flags: uninsdeletekey
Root: HKCU; Subkey: "Software\Classes\Adjutant.Design\DefaultIcon"; ValueType: string; ValueData: "{app}\Adjutant.exe,0"
Root: HKCU; Subkey: "Software\Classes\Adjutant.Design\shell\open\command"; ValueType: string; ValueData: """{app}\Adjutant.exe"" ""%1"""

[Run]
Filename: "{app}\Adjutant.exe"; Description: "{cm:LaunchProgram,Adjutant}"; Flags: nowait postinstall skipifsilent
