-- Finds and reads the images that a file names.
local files = require "ejpack.files"
local native = require "ejpack.native.image"
local path = require "ejpack.path"
local report = require "ejpack.report"

---@class ejpack.SourceImage
---@field place string Where it came from, for messages.
---@field contents string A file that the library can load.
---@field extension string That file's.
---@field pixels? ejpack.Image Nil for a compressed texture.

local images = {}

-- These are copied as they are. Every other kind becomes a PNG file.
local PLAIN = { ["^\x89PNG"] = "png", ["^\xff\xd8\xff"] = "jpg" }
local COMPRESSED = {
	["^PKM "] = "pkm", ["^\xabKTX 1"] = "ktx", ["^\xabKTX 2"] = "ktx2", ["^\x13\xab\xa1\x5c"] = "astc",
}

---@param contents string
---@param signatures table<string, string>
---@return string?
local function extension_of(contents, signatures)
	for signature, extension in pairs(signatures) do
		if contents:find(signature) then
			return extension
		end
	end
end

---@param contents string
---@param place string
---@return ejpack.SourceImage
function images.from_bytes(contents, place)
	local extension = extension_of(contents, COMPRESSED)
	if extension then
		return { place = place, contents = contents, extension = extension }
	end
	local pixels = report.blame(place, native.decode, contents)
	extension = extension_of(contents, PLAIN)
	contents = extension and contents or pixels:png()
	return { place = place, contents = contents, extension = extension or "png", pixels = pixels }
end

---@param file string
---@return ejpack.SourceImage
function images.read(file)
	return images.from_bytes(files.read(file), file)
end

---@param image ejpack.SourceImage
---@return ejpack.Image
function images.pixels_of(image)
	if not image.pixels then
		report.fail(image.place, "a compressed texture cannot be used here; save it as PNG")
	end
	return image.pixels
end

---@param sheet string
---@param name string
---@return string?
local function only_image_beside(sheet, name)
	local found = {}
	for _, file in ipairs(files.list(path.folder(sheet))) do
		if files.has_image_extension(file) and not file:find "^%." then
			found[#found + 1] = file
		end
	end
	if #found == 1 then
		report.warn(sheet, "there is no image %s; using %s", report.quote(name), report.quote(found[1]))
		return path.join(path.folder(sheet), found[1])
	end
end

---@param referrer string
---@param name string "" if the file names none.
---@param is_alone boolean It is the file's only image, so a wrong name can be put right.
---@return string path
function images.find(referrer, name, is_alone)
	local file
	if is_alone then
		file = files.find_image(referrer, name) or name ~= "" and only_image_beside(referrer, name)
	else
		file = files.find(referrer, name) or files.find(referrer, name .. ".png")
	end
	if not file and name == "" then
		report.fail(referrer, "there is no image: it names none, and %s is not beside it",
			report.quote(path.without_extension(path.name(referrer)) .. ".png"))
	elseif not file then
		report.fail(referrer, "there is no image %s", report.quote(name))
	end
	return file --[[@as string]]
end

return images
