-- Where a package's textures and fonts lie: on the disk, or in memory after an import.
local files = require "ejpack.files"
local path = require "ejpack.path"
local search = require "ejpack.search"

---@class ejpack.Store
---@field find fun(referrer: string, name: string): string? See `search.as_named`.
---@field find_image fun(referrer: string, name: string, is_alone: boolean): string? See `search.image`.
---@field read fun(file: string): string

local stores = {}

---A pipe or a device could keep ejpack waiting for ever, so they do not count.
---@param find fun(...): string?
---@return fun(...): string?
local function plain_files_only(find)
	return function(...)
		local file = find(...)
		return file and assert(files.stat(file)).kind == "file" and file or nil
	end
end

---@type ejpack.Store
stores.DISK = {
	find = plain_files_only(search.as_named), find_image = plain_files_only(search.image), read = files.read,
}

---@param beside string The package's file.
---@param list ejpack.ImportedFile[]
---@return ejpack.Store
function stores.in_memory(beside, list)
	local contents = {}
	for _, file in ipairs(list) do
		contents[path.join(path.folder(beside), file.name)] = file.contents
	end
	---@param referrer string
	---@param name string
	---@return string?
	local function find(referrer, name)
		local file = path.join(path.folder(referrer), name)
		return contents[file] and file
	end
	---@param file string
	---@return string
	local function read(file)
		return contents[file]
	end
	return { find = find, find_image = find, read = read }
end

return stores
