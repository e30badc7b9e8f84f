-- Finds a package's textures as the library would, and makes sure that it can read them.
local archive = require "ejpack.native.archive"
local files = require "ejpack.files"
local image = require "ejpack.native.image"
local path = require "ejpack.path"
local report = require "ejpack.report"
local stores = require "ejpack.stores"

---A texture's entry, with its files.
---@class ejpack.Texture: ejpack.TextureFiles
---@field tex integer
---@field file? string
---@field filter? string
---@field premultiplied? boolean
---@field is_used boolean Some sprite draws from it.
---@field path? string Of the file that was read first.
---@field width? integer
---@field height? integer

local ROLES = { "color", "alpha", "compressed", "image" }
local EXTENSIONS = {
	color = { "ppm" }, alpha = { "pgm" }, compressed = { "ktx2", "ktx", "pkm", "astc" }, image = { "png", "jpg", "jpeg" },
}
local SIGNATURES = {
	["\x89PNG"] = "png", ["\xff\xd8"] = "jpg",
	["\xabKTX 1"] = "ktx", ["\xabKTX 2"] = "ktx2", ["PKM "] = "pkm", ["\x13\xab\xa1\x5c"] = "astc",
}

---Which roles are looked for, when a texture is named by a file of one role.
local COMPANIONS = { color = { "color", "alpha" }, alpha = { "color", "alpha" }, compressed = { "image" }, image = {} }

local textures = { ROLES = ROLES }

---@param file string
---@return string?
local function role_of(file)
	for role, extensions in pairs(EXTENSIONS) do
		for _, extension in ipairs(extensions) do
			if extension == path.extension(file) then
				return role
			end
		end
	end
end

---@param store ejpack.Store
---@param referrer string
---@param name string
---@return table<string, string> paths By role.
local function find_texture(store, referrer, name)
	local named_role, paths = role_of(name), {}
	if named_role then
		paths[named_role] = store.find(referrer, name)
	end
	local stem = next(paths) and path.without_extension(name) or name
	for _, role in ipairs(next(paths) and COMPANIONS[named_role] or ROLES) do
		for _, extension in ipairs(EXTENSIONS[role]) do
			paths[role] = paths[role] or store.find(referrer, stem .. "." .. extension)
		end
	end
	if paths.color or paths.alpha then
		paths.compressed, paths.image = nil, nil
	end
	return paths
end

---Sets its size.
---@param texture ejpack.Texture
---@param places table<string, string> For messages, by role.
function textures.verify(texture, places)
	if texture.color or texture.alpha then
		texture.width, texture.height = report.blame(places.color or places.alpha, archive.decode_pair, texture)
		return
	end
	for _, role in ipairs { "compressed", "image" } do
		if texture[role] then
			local width, height = report.blame(places[role], archive.measure_texture, texture[role])
			if texture.width and (width ~= texture.width or height ~= texture.height) then
				report.fail(places[role], "it is %dx%d, but the compressed texture that it stands in for is %dx%d",
					width, height, texture.width, texture.height)
			end
			texture.width, texture.height = width, height
		end
	end
end

---Only a full name is put right, since NAME.1 in another folder is another package's texture.
---@param store ejpack.Store
---@param package_file string
---@param name string
---@param tex integer
---@return string name
local function mend_name(store, package_file, name, tex)
	local is_full = role_of(name) ~= nil or files.has_image_extension(name)
	local found = is_full and store.find_image(package_file, name, false)
	if not found then
		local endings = is_full and "" or ", as .png, .jpg, .ppm, .pgm or a compressed texture"
		report.fail(package_file, "texture %d: there is no image %s%s", tex, report.quote(name), endings)
	elseif not role_of(found) then
		report.fail(package_file, "texture %d: the library does not read %s; save it as PNG", tex, report.quote(found))
	end
	return path.from_beside(package_file, found --[[@as string]])
end

---Adds its files, and mends the spelling of its `file`. One that nothing draws from need not exist.
---@param store ejpack.Store
---@param package_file string
---@param texture ejpack.Texture
function textures.read(store, package_file, texture)
	local name = texture.file or path.without_extension(path.name(package_file)) .. "." .. texture.tex
	local paths = find_texture(store, package_file, name)
	if not next(paths) and (texture.is_used or texture.file) then
		name = mend_name(store, package_file, name, texture.tex)
		paths = find_texture(store, package_file, name)
	end
	for _, role in ipairs(ROLES) do
		texture[role] = paths[role] and store.read(paths[role])
		texture.path = texture.path or paths[role]
	end
	if texture.file then
		local found = paths[role_of(name)]
		texture.file = path.from_beside(package_file, found or path.without_extension(texture.path))
	end
	textures.verify(texture, paths)
end

---@param texture ejpack.Texture One that is not only compressed.
---@return ejpack.Image premultiplied
function textures.decode(texture)
	if not texture.image then
		return image.new(archive.decode_pair(texture))
	end
	local decoded = image.decode(texture.image)
	return texture.premultiplied and decoded or decoded:premultiply()
end

---@param contents string
---@return string? extension Nil for a Netpbm file, and for what the library does not read.
function textures.extension_of(contents)
	for signature, extension in pairs(SIGNATURES) do
		if contents:sub(1, #signature) == signature then
			return extension
		end
	end
end

---@param extension string
---@return boolean
function textures.is_compressed(extension)
	return role_of("texture." .. extension) == "compressed"
end

---@param texture ejpack.TextureFiles
---@return { extension: string, contents: string }[]
function textures.files_of(texture)
	local list = {}
	for _, role in ipairs(ROLES) do
		local contents = texture[role]
		if contents then
			list[#list + 1] = { extension = textures.extension_of(contents) or EXTENSIONS[role][1], contents = contents }
		end
	end
	return list
end

---Warns of the files that would be loaded as part of a new texture, but are left from an older one.
---@param description_file string
---@param name string What the description calls the texture.
---@param outputs ejpack.OutputFile[] Those that are new.
function textures.warn_of_leftovers(description_file, name, outputs)
	local is_new, paths = {}, find_texture(stores.DISK, description_file, name)
	for _, file in ipairs(outputs) do
		is_new[path.name(file.path):lower()] = true
	end
	for _, role in ipairs(ROLES) do
		if paths[role] and not is_new[path.name(paths[role]):lower()] then
			report.warn(paths[role], "this older file may be loaded in place of the new texture; remove it")
		end
	end
end

---@param texture ejpack.TextureFiles
---@param description_file string
---@param tex integer
---@param outputs ejpack.OutputFile[] Gains the files that make it the texture `tex` of that description.
function textures.place(texture, description_file, tex, outputs)
	local stem, list = path.without_extension(description_file) .. "." .. tex, textures.files_of(texture)
	for _, file in ipairs(list) do
		outputs[#outputs + 1] = { path = stem .. "." .. file.extension, contents = file.contents }
	end
	if #list > 0 then
		textures.warn_of_leftovers(description_file, path.name(stem), outputs)
	end
end

return textures
