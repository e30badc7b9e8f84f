-- Finds the file that a package comes from. This also runs in a background load's own Lua state.
local description = require "ejoy2d.private.description"
local files = require "ejoy2d.private.files"
local store = require "ejoy2d.private.pack"

---@alias ejoy2d.SourceKind "lua"|"raw"

local sources = {}

---@param path string
---@param note? ejoy2d.Note
---@param text? string The file's contents, if they have been read.
---@return ejoy2d.Meta
function sources.pack(path, note, text)
	local flat, _, explain = description.read(path, function(file)
		if note then
			note(file)
		end
		return files.run(file, file == path and text or nil)
	end)
	local packed, meta = pcall(store.pack, flat)
	return packed and meta or error(explain(tostring(meta)), 0)
end

---STEM.lua or STEM.raw, else STEM.ejp. A stem that ends in ".ejp" is that file.
---@param stem string
---@param kind ejoy2d.SourceKind
---@param note? ejoy2d.Note
---@return string contents A blob, an archive, or one of ejoy2d's raw files.
---@return string path
---@return ejoy2d.Meta? meta If it had to be packed.
function sources.read(stem, kind, note)
	local paths = stem:find "%.ejp$" and { stem } or { stem .. "." .. kind, stem .. ".ejp" }
	for _, path in ipairs(paths) do
		if note then
			note(path)
		end
		local contents = files.read_if_present(path)
		if contents and path:find "%.lua$" then
			local meta = sources.pack(path, note, contents)
			return store.blob(meta.pack), path, meta
		elseif contents then
			return contents, path
		end
	end
	error(("%s: there is no such file%s"):format(paths[1], paths[2] and ", nor " .. paths[2] or ""), 0)
end

return sources
