-- Finds a file that another one names, although the name was right only on the artist's machine.
local files = require "ejpack.files"
local path = require "ejpack.path"
local report = require "ejpack.report"

local search = {}

---@param referrer string
---@param name string
---@return string path That may not exist.
local function follow(referrer, name)
	name = name:gsub("\\", "/")
	local root = name:match "^//[^/]+/[^/]+/" or name:match "^/" or name:match "^%a:/"
	local file = root or path.folder(referrer)
	for part in name:sub(#(root or "") + 1):gmatch "[^/]+" do
		file = files.join_in_any_case(file, part)
	end
	return file
end

---The name may have backslashes, and the wrong letter case.
---@param referrer string
---@param name string
---@return string?
function search.as_named(referrer, name)
	local file = follow(referrer, name)
	return files.is_file(file) and file or nil
end

---@param name string
---@return string
local function last_part(name)
	return (name:gsub("^.*[/\\]", ""))
end

---As named, or else beside the referrer.
---@param referrer string
---@param name string
---@return string?
function search.file(referrer, name)
	return search.as_named(referrer, name) or search.as_named(referrer, last_part(name))
end

---@param referrer string
---@param stem string
---@return string?
local function with_any_extension(referrer, stem)
	for _, extension in ipairs(files.IMAGE_EXTENSIONS) do
		local file = search.file(referrer, stem .. "." .. extension)
		if file then
			return file
		end
	end
end

---@param referrer string
---@return string?
local function namesake(referrer)
	return with_any_extension(referrer, path.without_extension(path.name(referrer)))
end

---@param referrer string
---@return string?
local function only_image_beside(referrer)
	local found, folder = {}, path.folder(referrer)
	for _, name in ipairs(files.list(folder)) do
		found[#found + 1] = files.has_image_extension(name) and not name:find "^%." and name or nil
	end
	return #found == 1 and path.join(folder, found[1]) or nil
end

---As `file`, and failing that it guesses. It warns unless the name is right but for a folder that
---this machine does not have.
---@param referrer string
---@param name string "" if the file names none.
---@param is_alone boolean It is the referrer's only image, so even a wholly wrong name can be put right.
---@return string?
function search.image(referrer, name, is_alone)
	if name == "" then
		return is_alone and namesake(referrer) or nil
	end
	local named, file = follow(referrer, name), search.file(referrer, name)
	if file and (file == named or not files.is_folder(path.folder(named))) then
		return file
	end
	file = file or with_any_extension(referrer, name) or with_any_extension(referrer, path.without_extension(name))
		or is_alone and (namesake(referrer) or only_image_beside(referrer)) or nil
	if file then
		report.warn(referrer, "there is no image %s; using %s", report.quote(name), report.quote(path.name(file)))
	end
	return file
end

return search
