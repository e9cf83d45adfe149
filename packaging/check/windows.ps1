#Requires -Version 7.4
# Unpacks the zip and runs the installer, starts each one's programs, and uninstalls.
# It is for a machine that has no Adjutant yet, and needs Git for Windows.
param(
    # The folder that holds the packages.
    [Parameter(Mandatory)][string]$Packages,
    # A folder with Mesa's opengl32.dll, for a machine with no OpenGL of its own.
    [string]$Mesa
)
$ErrorActionPreference = 'Stop'
$PSNativeCommandUseErrorActionPreference = $true

function Assert-That([bool]$Holds, [string]$Claim) {
    if (-not $Holds) { throw "Not so: $Claim" }
    Write-Host "OK: $Claim"
}

# Tries a package's command line, which leaves a war and a design in $Files, and readies it to draw.
function Test-Folder([string]$Folder, [string]$Files) {
    [string]$version = (Get-Item "$Folder/Adjutant.exe").VersionInfo.ProductVersion
    [string]$program = "$Folder/command-line/adjutant.exe"
    Assert-That ((& $program --version) -eq "adjutant $version") "its Properties give the version, $version"
    Assert-That (Test-Path "$Folder/third-party-licences.txt") 'it has the licences'
    New-Item -ItemType Directory $Files | Out-Null
    [string[]]$arguments = "$PSScriptRoot/commands", $program, $Files
    & "$env:ProgramFiles/Git/bin/bash.exe" $arguments.Replace('\', '/')
    # Windows looks beside a program before it takes its own opengl32.dll.
    if ($Mesa) { Copy-Item "$Mesa/opengl32.dll" $Folder }
}

# Wants Adjutant to have been started on $File, and a window with a matching $Title to appear and to stay.
function Test-Window([string]$File, [string]$Title) {
    [scriptblock]$find = {
        Get-Process | Where-Object {
            $_.Name -eq 'Adjutant' -and $_.CommandLine -like "*$File*" -and $_.MainWindowTitle -like $Title
        }
    }
    for ([int]$second = 0; $second -lt 60 -and -not (& $find); $second++) { Start-Sleep 1 }
    Start-Sleep 10
    [System.Diagnostics.Process]$process = & $find
    Assert-That ($null -ne $process) "a window is open on $File"
    $process.Kill()
    $process.WaitForExit()
}

[string]$work = Join-Path ([System.IO.Path]::GetTempPath()) (New-Guid)
[string]$installed = "$env:LOCALAPPDATA/Programs/Adjutant"
[string]$shortcut = "$([Environment]::GetFolderPath('Programs'))/Adjutant.lnk"
[string[]]$quietly = '/VERYSILENT', '/SUPPRESSMSGBOXES', '/NORESTART'
# The title names the war only once it has been read. An alert's title is "Adjutant" alone.
[string]$warTitle = '?* Adjutant'
$env:ADJUTANT_HOME = "$work/home"
if ($Mesa) {
    $env:PATH = "$Mesa;$env:PATH"
    $env:GALLIUM_DRIVER = 'llvmpipe'
}
Assert-That (-not (Test-Path $installed)) 'Adjutant is not installed yet'

Expand-Archive "$Packages/adjutant-windows.zip" $work
Test-Folder "$work/Adjutant" "$work/portable"
Start-Process "$work\Adjutant\Adjutant.exe" "`"$work\portable\my war.adjutant`""
Test-Window 'my war.adjutant' $warTitle

Start-Process -Wait (Resolve-Path "$Packages/adjutant-windows-setup.exe") $quietly
Assert-That (Test-Path $shortcut) 'it is in the Start menu'
Test-Folder $installed "$work/installed"
# Starting a file is what a double-click does.
Start-Process "$work\installed\my war.adjutant"
Test-Window 'my war.adjutant' $warTitle
Start-Process "$work\installed\my design.adjutant-design"
Test-Window 'my design.adjutant-design' '*Adjutant'

Start-Process -Wait (Resolve-Path "$installed/unins000.exe") $quietly
foreach ($path in "$installed/Adjutant.exe", $shortcut, 'HKCU:\Software\Classes\.adjutant') {
    Assert-That (-not (Test-Path $path)) "uninstalling removes $path"
}
