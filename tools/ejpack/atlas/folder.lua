-- Reads a folder of loose images.
local files = require "ejpack.files"
local image = require "ejpack.native.image"
local nine_patch = require "ejpack.atlas.nine_patch"
local path = require "ejpack.path"
local report = require "ejpack.report"

local folder = {}

local UNREAD_FORMATS = { gif = "GIF", avif = "AVIF", heic = "HEIC", ppm = "Netpbm", pgm = "Netpbm" }

---@param root string
---@param name string
---@return ejpack.LooseFrame
local function read_frame(root, name)
	local file = path.join(root, name)
	local frame = { name = path.without_extension(name), file = file }
	frame.image = report.blame(file, image.decode, files.read(file))
	if name:lower():match "[^/]%.9%.png$" then
		frame.name = path.without_extension(frame.name)
		frame.image, frame.slice = nine_patch.read(frame.image, file)
	end
	return frame
end

---@param root string
---@param skipped string[] Paths of files that are not to be packed.
---@return ejpack.LooseFrame[]
function folder.read(root, skipped)
	local is_skipped, frames, names = {}, {}, files.walk(root)
	for _, file in ipairs(skipped) do
		is_skipped[(files.stat(file) or {}).identity or file] = true
	end
	for i, name in ipairs(names) do
		report.progress("Reading", i, #names)
		local file, format = path.join(root, name), UNREAD_FORMATS[path.extension(name)]
		if format then
			report.warn(file, "%s images are not packed; save it as PNG", format)
		elseif files.has_image_extension(name) and not is_skipped[(files.stat(file) or {}).identity] then
			frames[#frames + 1] = read_frame(root, name)
		end
	end
	if #frames == 0 then
		report.fail(root, "it holds no PNG, JPEG, BMP, TGA, WebP or TIFF image")
	end
	return frames
end

return folder
