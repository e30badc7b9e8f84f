-- Loads packages and their textures from files.
local files = require "ejoy2d.private.files"
local packages = require "ejoy2d.private.packages"
local spritepack = require "ejoy2d.spritepack"

---Package names, with options for them.
---@class ejoy2d.PackageList: ejoy2d.TextureOptions
---@field pattern? string A path in which "?" stands for the name. It stays the current pattern.
---@field [integer] string

local simplepackage = {
	path = packages.set_pattern,
	texture = packages.texture,
}

---@param list ejoy2d.PackageList
local function use_pattern(list)
	if type(list) ~= "table" then
		error("a table of names expected, got " .. type(list), 0)
	end
	if list.pattern then
		packages.set_pattern(list.pattern)
	end
end

---@param list ejoy2d.PackageList
---@param extension "lua"|"raw"
local function load_all(list, extension)
	use_pattern(list)
	for _, name in ipairs(list) do
		packages.load(name, extension, list)
	end
end

---For each name, runs NAME.lua and loads the textures NAME.1, NAME.2 and so on.
---A name that is loaded already is left alone.
---@param list ejoy2d.PackageList
function simplepackage.load(list)
	load_all(list, "lua")
end

---The same from NAME.raw, in our format or ejoy2d's.
---@param list ejoy2d.PackageList
function simplepackage.load_raw(list)
	load_all(list, "raw")
end

---Loads one package with the current pattern.
---@param name string
---@param options? ejoy2d.TextureOptions
function simplepackage.preload(name, options)
	packages.load(name, "lua", options or {})
end

---@param name string
---@param options? ejoy2d.TextureOptions
function simplepackage.preload_raw(name, options)
	packages.load(name, "raw", options or {})
end

---For each name, reads `prefix .. PATH .. ".lua"` and writes its blob beside it, as ".raw".
---@param prefix string
---@param list ejoy2d.PackageList
function simplepackage.export(prefix, list)
	use_pattern(list)
	for _, name in ipairs(list) do
		local path = prefix .. packages.path_of(name)
		files.write(path .. ".raw", spritepack.export(packages.read(path, "lua")))
	end
end

return simplepackage
