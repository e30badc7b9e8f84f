---@meta ejpack.native.system

---@class ejpack.FileStatus
---@field kind "file"|"folder"|"pipe"|"device"
---@field size integer
---@field modified number Seconds.
---@field identity string The same for every path to one file.

local system = { VERSION = "" }

---@param path string
---@return ejpack.FileStatus?
---@return string? problem
function system.stat(path) end

---@param folder string
---@return string[]? names In no order.
---@return string? problem
function system.list(folder) end

---@param path string
---@return string? absolute Without symbolic links. Nil if there is no such file.
function system.real_path(path) end

---@param path string
---@return true?
---@return string? problem
function system.make_folder(path) end

---Writes and syncs a new hidden file in the folder of `target`, with that file's permissions.
---@param target string
---@param contents string
---@return string? path
---@return string? problem
function system.write_beside(target, contents) end

---Gives a file a second name.
---@param path string
---@param name string
---@return true?
---@return string? problem
function system.link(path, name) end

---Renames each `temporary` over its `target`: all of them or, with the help of each `backup`, none.
---@param files ejpack.PendingFile[]
---@return true?
---@return string? problem
function system.replace(files) end

---Puts off the signals that ask the process to end, or lets them through again.
---@param held boolean
function system.hold_signals(held) end

---@return boolean # Whether standard error is a terminal.
function system.is_terminal() end

return system
