# Makes target/dist/adjutant-windows.zip. It needs the Windows SDK, which Rust needs too.
$ErrorActionPreference = 'Stop'
$PSNativeCommandUseErrorActionPreference = $true
Set-Location "$PSScriptRoot/.."
# So that players need no Visual C++ runtime.
$env:RUSTFLAGS = '-C target-feature=+crt-static'

[string]$folder = 'target/Adjutant'
New-Item -ItemType Directory -Force "$folder/command-line", target/dist | Out-Null
[string]$rc = (Get-Item "${env:ProgramFiles(x86)}/Windows Kits/10/bin/*/x64/rc.exe")[-1].FullName
& $rc /i packaging /fo target/adjutant.res packaging/adjutant.rc
[string]$icon = "link-arg=$(Resolve-Path target/adjutant.res)"

# A Windows program either has a console or has none, so the same code is linked twice.
cargo rustc --locked --release --bin adjutant -- -C $icon
Copy-Item target/release/adjutant.exe "$folder/command-line/adjutant.exe"
cargo rustc --locked --release --bin adjutant -- -C $icon -C link-arg=/SUBSYSTEM:WINDOWS -C link-arg=/ENTRY:mainCRTStartup
Copy-Item target/release/adjutant.exe "$folder/Adjutant.exe"

Copy-Item LICENSE, assets/fonts/OFL.txt $folder
Compress-Archive -Force $folder target/dist/adjutant-windows.zip
