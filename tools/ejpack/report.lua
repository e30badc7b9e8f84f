-- Errors, warnings and progress. Bad input is an ordinary Lua error whose text is "place: cause".
local system = require "ejpack.native.system"

local report = {}

local Usage = {}

---@return string
function Usage:__tostring()
	return self.message
end

local shows_progress = system.is_terminal()
local progress_line ---@type string?
local collected ---@type string[]?

---@param place string?
---@param format string
---@param ... any
---@return string
local function compose(place, format, ...)
	local cause = select("#", ...) > 0 and format:format(...) or format
	return place and place .. ": " .. cause or cause
end

---A name in a file must not be able to steer the terminal.
---@param text string
---@return string
local function printable(text)
	return (text:gsub("[\0-\8\11-\31\127]", "?"))
end

---@param name any
---@return string
function report.quote(name)
	return '"' .. tostring(name):gsub("%c", "?") .. '"'
end

---Ends the command with status 1. `place` is the file, with a line or an item if there is one.
---@param place string?
---@param format string
---@param ... any
function report.fail(place, format, ...)
	error(compose(place, format, ...), 0)
end

---Ends the command with status 2.
---@param format string
---@param ... any
function report.usage(format, ...)
	error(setmetatable({ message = compose(nil, format, ...) }, Usage))
end

---@param problem any
---@return boolean
function report.is_usage(problem)
	return getmetatable(problem) == Usage
end

---@param place string
---@param succeeded boolean
---@param ... any
---@return any ...
local function pass_on(place, succeeded, ...)
	if not succeeded then
		error(report.is_usage((...)) and (...) or place .. ": " .. tostring((...)), 0)
	end
	return ...
end

---Calls a function, and puts `place` before its error.
---@param place string
---@param work function
---@param ... any
---@return any ...
function report.blame(place, work, ...)
	return pass_on(place, pcall(work, ...))
end

---Prints an error, and carries on.
---@param message string
function report.error(message)
	report.end_progress()
	io.stderr:write("ejpack: " .. printable(message) .. "\n")
end

---@param place string?
---@param format string
---@param ... any
function report.warn(place, format, ...)
	local message = compose(place, format, ...)
	if collected then
		collected[#collected + 1] = message
	else
		report.error("warning: " .. message)
	end
end

---Calls a function as `pcall` does, and gathers its warnings instead of printing them.
---@param work function
---@param ... any
---@return string[] warnings
---@return boolean succeeded
---@return any result
function report.collect(work, ...)
	local warnings, outer = {}, collected
	collected = warnings
	local succeeded, result = pcall(work, ...)
	collected = outer
	return warnings, succeeded, result
end

---Writes to standard output, and fails if that is full.
---@param text string
function report.print(text)
	report.end_progress()
	local problem = select(2, io.stdout:write(text)) or select(2, io.stdout:flush())
	if problem then
		report.fail("standard output", problem)
	end
end

---Shows how far the work is, on a terminal only.
---@param activity string
---@param done integer
---@param total integer
function report.progress(activity, done, total)
	local line = shows_progress and ("%s %d%%"):format(printable(activity), done * 100 // math.max(total, 1))
	if line and line ~= progress_line then
		progress_line = line
		io.stderr:write("\r" .. line .. "\27[K")
	end
end

function report.end_progress()
	if progress_line then
		progress_line = nil
		io.stderr:write "\r\27[K"
	end
end

return report
