#Requires -Version 7.4
# Makes an installer and a portable zip in target/packages.
# It needs Python, Inno Setup, and the Windows SDK, which Rust needs too.
$ErrorActionPreference = 'Stop'
$PSNativeCommandUseErrorActionPreference = $true
Set-Location "$PSScriptRoot/.."
# So that players need no Visual C++ runtime.
$env:RUSTFLAGS = '-C target-feature=+crt-static'

[string]$work = 'target/windows'
[string]$folder = "$work/Adjutant"
if (Test-Path $work) { Remove-Item -Recurse $work }
New-Item -ItemType Directory -Force "$folder/command-line", target/packages | Out-Null

[string]$version = (cargo pkgid) -replace '.*[#@]'
# Windows wants four numbers, and no "-beta".
[string]$numbers = ($version -replace '[-+].*') + '.0'
Set-Content "$work/version.h" @(
    "#define VERSION_TEXT `"$version`""
    "#define VERSION_NUMBERS $($numbers.Replace('.', ','))"
)
[string]$rc = (Get-Item "${env:ProgramFiles(x86)}/Windows Kits/10/bin/*/x64/rc.exe")[-1].FullName
& $rc /i packaging /i $work /fo "$work/adjutant.res" packaging/adjutant.rc
[string]$resources = "link-arg=$(Resolve-Path "$work/adjutant.res")"

# A Windows program either has a console or has none, so the same code is linked twice.
cargo rustc --locked --profile dist --bin adjutant -- -C $resources
Copy-Item target/dist/adjutant.exe "$folder/command-line/adjutant.exe"
cargo rustc --locked --profile dist --bin adjutant -- -C $resources -C link-arg=/SUBSYSTEM:WINDOWS -C link-arg=/ENTRY:mainCRTStartup
Copy-Item target/dist/adjutant.exe "$folder/Adjutant.exe"

Copy-Item LICENSE "$folder/licence.txt"
python packaging/licences.py "$folder/third-party-licences.txt" x86_64-pc-windows-msvc
Compress-Archive -Force $folder target/packages/adjutant-windows.zip

# Inno Setup does not put itself on the path.
$env:PATH += ";${env:ProgramFiles(x86)}\Inno Setup 6"
iscc "/DVersion=$version" "/DNumbers=$numbers" (Resolve-Path packaging/adjutant.iss).Path
