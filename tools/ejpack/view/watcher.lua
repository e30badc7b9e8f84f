-- Notices that files have been saved.
local files = require "ejpack.files"

---@class ejpack.Watcher
---@field private paths string[]
---@field private known string
---@field private latest string
local Watcher = {}
Watcher.__index = Watcher

---@param paths string[]
---@return string
local function fingerprint(paths)
	local parts = {}
	for i, path in ipairs(paths) do
		local status = files.stat(path)
		parts[i] = status and ("%s %d %.6f"):format(status.identity, status.size, status.modified) or "missing"
	end
	return table.concat(parts, "\n")
end

---@param paths string[]
---@return ejpack.Watcher
function Watcher.new(paths)
	local now = fingerprint(paths)
	return setmetatable({ paths = paths, known = now, latest = now }, Watcher)
end

---True once the files have changed and then stood still between two calls, since an export writes several.
---@return boolean
function Watcher:poll()
	local before = self.latest
	self.latest = fingerprint(self.paths)
	if self.latest == before and self.latest ~= self.known then
		self.known = self.latest
		return true
	end
	return false
end

return Watcher
