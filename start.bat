@echo off
rem Double-click to open mlsteps, or drop a data file on this file.
setlocal
set "check=import sys; sys.exit(sys.version_info < (3, 11))"
set "python=py -3"
%python% -c "%check%" >nul 2>&1 && goto run
set "python=python"
%python% -c "%check%" >nul 2>&1 && goto run
echo mlsteps needs Python 3.11 or later.
echo Get it from https://www.python.org/downloads/ and then double-click this file again.
pause
exit /b 1

:run
%python% "%~dp0scripts\start.py" %*
if errorlevel 1 (
    pause
    exit /b 1
)
