-- The Finder hands over a file as an event, which the program's window library does not deliver.
-- So this applet takes the event, and starts the program with the file as its argument.

on run
	do shell script "/usr/bin/open " & quotedProgram()
end run

on open theFiles
	repeat with theFile in theFiles
		-- Only a new process is given arguments, hence -n.
		do shell script "/usr/bin/open -n " & quotedProgram() & " --args " & quoted form of (POSIX path of (contents of theFile))
	end repeat
end open

on quotedProgram()
	return quoted form of ((POSIX path of (path to me)) & "Contents/Helpers/Adjutant.app")
end quotedProgram
