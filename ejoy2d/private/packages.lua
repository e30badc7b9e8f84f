-- The loader behind `ejoy2d.simplepackage` and `ejoy2d.sprite`: its pattern, and its count of textures.
local files = require "ejoy2d.private.files"
local images = require "ejoy2d.private.images"
local spritepack = require "ejoy2d.spritepack"
local store = require "ejoy2d.private.pack"

---@type string?
local pattern
local next_texture = 0

---@type table<string, integer[]>
local textures_of = {}

local packages = {}

---Sets the current pattern: a path in which "?" stands for a package's name.
---@param path string
function packages.set_pattern(path)
	if type(path) ~= "string" then
		error("a pattern is a string, not " .. type(path), 2)
	end
	pattern = path
end

---@param name string
---@return string
function packages.path_of(name)
	if type(name) ~= "string" then
		error("a package's name is a string, not " .. type(name), 0)
	end
	if not pattern then
		error(("the package %q is not loaded, and no pattern says where to find it"):format(name), 0)
	end
	return (pattern:gsub("%?", { ["?"] = name }))
end

---@param path string
---@param extension "lua"|"raw"
---@return ejoy2d.Meta
function packages.read(path, extension)
	local file = path .. "." .. extension
	if extension == "lua" then
		return files.blame(file, spritepack.pack, files.run(file))
	end
	return files.blame(file, spritepack.import, files.read(file))
end

---Loads an image into the next texture id.
---@param path string Without an extension.
---@param options? ejoy2d.TextureOptions
---@return integer id
function packages.load_texture(path, options)
	images.load(next_texture, path, images.options(options or {}))
	next_texture = next_texture + 1
	return next_texture - 1
end

---Scripts rely on the ids, so a load that fails uses none up.
---@param name string
---@param extension "lua"|"raw"
---@param options ejoy2d.TextureOptions
function packages.load(name, extension, options)
	if store.find(name) then
		return
	end
	local path = packages.path_of(name)
	local meta, ids = packages.read(path, extension), {}
	for index = 1, meta.texture do
		ids[index] = next_texture + index - 1
		images.load(ids[index], path .. "." .. index, images.options(options))
	end
	spritepack.init(name, ids, meta)
	textures_of[name], next_texture = ids, next_texture + #ids
end

---The id of a package's texture, loading the package first if need be. Ids count from 0 in load order.
---@param name string
---@param index? integer From 1, which is the default.
---@return integer?
function packages.texture(name, index)
	packages.load(name, "lua", {})
	return (textures_of[name] or {})[index or 1]
end

return packages
