-- Finds a texture's files, and loads them.
local files = require "ejoy2d.private.files"
local texture = require "ejoy2d.private.texture"

---@class ejoy2d.TextureOptions
---@field premultiplied? boolean The PNG files hold premultiplied colours already. Netpbm files always do.
---@field filter? "linear"|"nearest" Nearest serves pixel art. Default: linear.

local images = {}

---@param given ejoy2d.TextureOptions
---@return ejoy2d.UploadOptions
function images.options(given)
	if given.filter ~= nil and given.filter ~= "linear" and given.filter ~= "nearest" then
		error(('filter is "linear" or "nearest", not %q'):format(tostring(given.filter)), 0)
	end
	return { premultiplied = given.premultiplied, nearest = given.filter == "nearest" }
end

---A Netpbm pair wins over the other formats.
---@param id integer
---@param path string Without an extension.
---@param options ejoy2d.UploadOptions
function images.load(id, path, options)
	local color, alpha = files.read_if_present(path .. ".ppm"), files.read_if_present(path .. ".pgm")
	if color or alpha then
		files.blame(path, texture.upload_netpbm, id, options, color, alpha)
		return
	end
	for _, extension in ipairs { ".png", ".jpg", ".jpeg" } do
		local image = files.read_if_present(path .. extension)
		if image then
			files.blame(path .. extension, texture.upload_image, id, options, image)
			return
		end
	end
	error(("%s: there is no such texture, as .ppm, .pgm, .png, .jpg or .jpeg"):format(path), 0)
end

return images
