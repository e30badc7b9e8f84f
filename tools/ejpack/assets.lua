-- Finds a package's textures and fonts as the library would, and makes sure that it can read them.
local archive = require "ejpack.native.archive"
local files = require "ejpack.files"
local image = require "ejpack.native.image"
local path = require "ejpack.path"
local report = require "ejpack.report"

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

---@class ejpack.Font: ejpack.FontFiles
---@field name string
---@field file? string
---@field index? integer
---@field filter? string
---@field page_names string[]

local ROLES = { "color", "alpha", "compressed", "image" }
local EXTENSIONS = {
	color = { "ppm" }, alpha = { "pgm" }, compressed = { "ktx2", "ktx", "pkm", "astc" }, image = { "png", "jpg", "jpeg" },
}

---Which roles are looked for, when a texture is named by a file of one role.
local COMPANIONS = { color = { "color", "alpha" }, alpha = { "color", "alpha" }, compressed = { "image" }, image = {} }

local assets = { ROLES = ROLES }

---Where a package's files lie.
---@class ejpack.Store
---@field find fun(referrer: string, name: string): string?
---@field read fun(file: string): string

---A pipe or a device could keep ejpack waiting for ever, so they do not count.
---@type ejpack.Store
assets.DISK = {
	find = function(referrer, name)
		local file = files.find(referrer, name)
		return file and assert(files.stat(file)).kind == "file" and file or nil
	end,
	read = files.read,
}

---@param beside string The package's file.
---@param list { name: string, contents: string }[]
---@return ejpack.Store
function assets.in_memory(beside, list)
	local contents = {}
	for _, file in ipairs(list) do
		contents[path.join(path.folder(beside), file.name)] = file.contents
	end
	return {
		find = function(referrer, name)
			local file = path.join(path.folder(referrer), name)
			return contents[file] and file
		end,
		read = function(file)
			return contents[file]
		end,
	}
end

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

---A name as it is on the disk, from the referrer's folder.
---@param referrer string
---@param file string
---@return string
local function name_from(referrer, file)
	local folder = path.join(path.folder(referrer), "")
	return file:sub(1, #folder) == folder and file:sub(#folder + 1) or file
end

---Sets its size.
---@param texture ejpack.Texture
---@param places table<string, string> For messages, by role.
function assets.verify_texture(texture, places)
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

---Adds its files, and mends the spelling of its `file`. One that nothing draws from need not exist.
---@param store ejpack.Store
---@param package_file string
---@param texture ejpack.Texture
function assets.read_texture(store, package_file, texture)
	local name = texture.file or path.without_extension(path.name(package_file)) .. "." .. texture.tex
	local paths = find_texture(store, package_file, name)
	if not next(paths) and (texture.is_used or texture.file) then
		local endings = role_of(name) and "" or ", as .png, .jpg, .ppm, .pgm or a compressed texture"
		report.fail(package_file, "texture %d: there is no image %s%s", texture.tex, report.quote(name), endings)
	end
	for _, role in ipairs(ROLES) do
		texture[role] = paths[role] and store.read(paths[role])
		texture.path = texture.path or paths[role]
	end
	if texture.file then
		local found = paths[role_of(name)]
		texture.file = name_from(package_file, found or path.without_extension(texture.path))
	end
	assets.verify_texture(texture, paths)
end

---@param texture ejpack.Texture One that is not only compressed.
---@return ejpack.Image premultiplied
function assets.decode(texture)
	if not texture.image then
		return image.new(archive.decode_pair(texture))
	end
	local decoded = image.decode(texture.image)
	return texture.premultiplied and decoded or decoded:premultiply()
end

---@param font ejpack.Font
---@param place string
local function open_font(font, place)
	if font.data:find "^[%s\xef\xbb\xbf]*<" then
		report.fail(place, "it is XML; convert it with `ejpack import`")
	end
	font.page_names = report.blame(place, archive.font_pages, font.data, font.index)
end

---For a font out of an archive.
---@param font ejpack.Font
---@param place string
function assets.verify_font(font, place)
	open_font(font, place)
	if #font.pages ~= #font.page_names then
		report.fail(place, "it has %d pages, but should have %d", #font.pages, #font.page_names)
	end
	for _, page in ipairs(font.pages) do
		report.blame(place, archive.measure_texture, page)
	end
end

---Adds its files, and mends the spelling of its `file`.
---@param store ejpack.Store
---@param package_file string
---@param font ejpack.Font
function assets.read_font(store, package_file, font)
	local place = ("%s: font %s"):format(package_file, report.quote(font.name))
	if not font.file then
		report.fail(place, "file is missing")
	end
	local file = store.find(package_file, font.file)
		or report.fail(place, "there is no file %s", report.quote(font.file))
	---@cast file string
	font.file, font.data, font.pages = name_from(package_file, file), store.read(file), {}
	open_font(font, file)
	for i, name in ipairs(font.page_names) do
		local page = store.find(file, name)
			or report.fail(file, "page %d: there is no image %s", i - 1, report.quote(name))
		---@cast page string
		font.pages[i] = store.read(page)
		report.blame(page, archive.measure_texture, font.pages[i])
	end
end

---The extension that a texture's file should have, by its content.
---@param role string
---@param contents string
---@return string
local function extension_for(role, contents)
	for signature, extension in pairs { ["\xff\xd8"] = "jpg", ["\xabKTX 11"] = "ktx", ["PKM "] = "pkm",
		["\x13\xab\xa1\x5c"] = "astc" } do
		if contents:sub(1, #signature) == signature then
			return extension
		end
	end
	return EXTENSIONS[role][1]
end

---@param texture ejpack.TextureFiles
---@return { extension: string, contents: string }[]
function assets.files_of(texture)
	local list = {}
	for _, role in ipairs(ROLES) do
		list[#list + 1] = texture[role] and { extension = extension_for(role, texture[role]), contents = texture[role] }
	end
	return list
end

---The files that make this the texture `tex` of a description. One of another format that lies
---there already could be taken instead, which draws a warning.
---@param texture ejpack.TextureFiles
---@param description_file string
---@param tex integer
---@param outputs ejpack.OutputFile[] Gains them.
function assets.place_texture(texture, description_file, tex, outputs)
	local stem, is_ours = path.without_extension(description_file) .. "." .. tex, {}
	for _, file in ipairs(assets.files_of(texture)) do
		outputs[#outputs + 1] = { path = stem .. "." .. file.extension, contents = file.contents }
		is_ours[file.extension] = true
	end
	for _, other in pairs(next(is_ours) and find_texture(assets.DISK, description_file, path.name(stem)) or {}) do
		if not is_ours[path.extension(other)] then
			report.warn(other, "this older file may be loaded in place of the new texture %d; remove it", tex)
		end
	end
end

return assets
