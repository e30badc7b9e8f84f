-- Reading files and folders. What is read is noted as an input, which no output may replace.
local path = require "ejpack.path"
local report = require "ejpack.report"
local system = require "ejpack.native.system"

local files = { stat = system.stat }

local IMAGE_EXTENSIONS = { "png", "webp", "tga", "bmp", "tif", "tiff", "jpg", "jpeg" }

local inputs = {} ---@type string[]
local is_noted = {} ---@type table<string, true>

---For a file that is read by other means.
---@param file string
function files.note_input(file)
	if not is_noted[file] then
		is_noted[file] = true
		inputs[#inputs + 1] = file
	end
end

---@return string[] paths In the order of their first use.
function files.inputs()
	return inputs
end

function files.forget_inputs()
	inputs, is_noted = {}, {}
end

---@param file string
---@return boolean
function files.is_file(file)
	local status = system.stat(file)
	return status ~= nil and status.kind ~= "folder"
end

---@param file string
---@return boolean
function files.is_folder(file)
	local status = system.stat(file)
	return status ~= nil and status.kind == "folder"
end

---@param file string
---@return string
function files.read(file)
	files.note_input(file)
	local status, problem = system.stat(file)
	if not status then
		report.fail(file, problem or "")
	elseif status.kind == "device" then
		report.fail(file, "it is a device, not a file")
	end
	local stream, refusal = io.open(file, "rb")
	if not stream then
		error(refusal, 0)
	end
	local contents, failure = stream:read "a"
	stream:close()
	if not contents then
		report.fail(file, tostring(failure))
	end
	return contents
end

---@param folder string
---@return string[] names Sorted.
function files.list(folder)
	local names, problem = system.list(folder)
	if not names then
		error(("%s: %s"):format(folder, problem), 0)
	end
	table.sort(names)
	return names
end

---The files in a folder and below it, less the hidden ones.
---@param root string
---@return string[] paths Relative to `root`, in a fixed order.
function files.walk(root)
	local found, is_open = {}, {}
	---@param within string
	local function visit(within)
		local folder = within == "" and root or path.join(root, within)
		local names, identity = files.list(folder), assert(system.stat(folder)).identity
		if is_open[identity] then -- a link back to a folder above
			return
		end
		is_open[identity] = true
		for _, name in ipairs(names) do
			local file = path.join(within, name)
			local is_hidden = name:sub(1, 1) == "."
			if not is_hidden and files.is_folder(path.join(root, file)) then
				visit(file)
			elseif not is_hidden then
				found[#found + 1] = file
			end
		end
		is_open[identity] = nil
	end
	visit ""
	return found
end

---@param file string
---@return boolean
function files.has_image_extension(file)
	local extension = path.extension(file)
	for _, known in ipairs(IMAGE_EXTENSIONS) do
		if known == extension then
			return true
		end
	end
	return false
end

---@param folder string
---@param name string
---@return string
local function join_in_any_case(folder, name)
	local exact = path.join(folder, name)
	if not system.stat(exact) then
		local names = system.list(folder) or {}
		table.sort(names)
		for _, other in ipairs(names) do
			if other:lower() == name:lower() then
				return path.join(folder, other)
			end
		end
	end
	return exact
end

---@param folder string
---@param name string
---@return string?
local function find_in_any_case(folder, name)
	local root = name:match "^//[^/]+/[^/]+/" or name:match "^/" or name:match "^%a:/"
	local file = root or folder
	for part in name:sub(#(root or "") + 1):gmatch "[^/]+" do
		file = join_in_any_case(file, part)
	end
	return files.is_file(file) and file or nil
end

---Finds a file that another one names, perhaps with backslashes, in the wrong case, or by its
---folder on some other machine.
---@param referrer string
---@param name string
---@return string?
function files.find(referrer, name)
	local folder = path.folder(referrer)
	name = name:gsub("\\", "/")
	return find_in_any_case(folder, name) or find_in_any_case(folder, path.name(name))
end

---@param folder string
---@param stem string
---@return string?
local function find_with_any_extension(folder, stem)
	for _, extension in ipairs(IMAGE_EXTENSIONS) do
		local file = find_in_any_case(folder, stem .. "." .. extension)
		if file then
			return file
		end
	end
end

---As `find`. Failing that, it takes an image beside the sheet that differs in its extension alone,
---or that is called as the sheet is, and warns.
---@param sheet string
---@param name string? What the sheet says, if anything.
---@return string?
function files.find_image(sheet, name)
	local folder, is_named = path.folder(sheet), name ~= nil and name ~= ""
	local file = name and is_named and files.find(sheet, name)
	if file then
		return file
	end
	file = name and is_named and find_with_any_extension(folder, path.without_extension(name:gsub("^.*[/\\]", "")))
		or find_with_any_extension(folder, path.without_extension(path.name(sheet)))
	if file and is_named then
		report.warn(sheet, "there is no image %s; using %s", report.quote(name), report.quote(path.name(file)))
	end
	return file
end

return files
