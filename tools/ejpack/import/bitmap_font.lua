-- AngelCode fonts in XML. The library reads the text form, so they are rewritten as that.
local archive = require "ejpack.native.archive"
local report = require "ejpack.report"

local bitmap_font = { title = "an AngelCode font" }

local MOST_PAGES, LARGEST_NUMBER = 256, 1 << 24

---@param document ejpack.Document
---@return boolean
function bitmap_font.recognises(document)
	return document.syntax == "xml" and document.root.tag == "font"
end

---@param element ejpack.Record
---@param required string The names of attributes, parted by blanks.
---@param optional string Likewise; these default to 0.
---@return string
local function line_of(element, required, optional)
	local words = { element.tag }
	for _, keys in ipairs { required, optional } do
		for key in keys:gmatch "%S+" do
			local number = element:number(key, keys == optional and 0 or nil)
			if math.abs(number) > LARGEST_NUMBER then
				element:reject(key, "a number in range")
			end
			words[#words + 1] = ("%s=%d"):format(key, math.floor(number + 0.5))
		end
	end
	return table.concat(words, " ")
end

---@param root ejpack.Record
---@param group string
---@param tag string
---@return ejpack.Record[]
local function members(root, group, tag)
	return (root:elements(group)[1] or root):elements(tag)
end

---@param root ejpack.Record
---@param job ejpack.Job
---@param lines string[]
---@return table<integer, true> ids
local function add_pages(root, job, lines)
	local pages, ids = members(root, "pages", "page"), {}
	for _, page in ipairs(pages) do
		local id = page:integer "id"
		if id < 0 or id >= MOST_PAGES or ids[id] then
			page:reject("id", ("a number from 0 to %d that no other page has"):format(MOST_PAGES - 1))
		end
		ids[id] = true
		local file = job:add_image(".font" .. id, job:find_image(root.file, page:string("file", ""), #pages == 1))
		lines[#lines + 1] = ('page id=%d file="%s"'):format(id, file)
	end
	return ids
end

---@param document ejpack.Document
---@param job ejpack.Job
function bitmap_font.import(document, job)
	local root = document.root
	local info = root:elements("info")[1] or root:fail "<info> is missing"
	local common = root:elements("common")[1] or root:fail "<common> is missing"
	if common:boolean("packed", false) then
		common:fail "glyphs are packed into colour channels; export the font without that"
	end
	if #root:elements "distanceField" > 0 then
		job:warn "the font's distance field is drawn as a plain picture"
	end

	local lines = { line_of(info, "", "size"), line_of(common, "lineHeight base", "scaleW scaleH pages") }
	local pages = add_pages(root, job, lines)
	for _, glyph in ipairs(members(root, "chars", "char")) do
		if not pages[glyph:integer("page", 0)] then
			glyph:fail("the font has no page %d", glyph:integer("page", 0))
		end
		lines[#lines + 1] = line_of(glyph, "id x y width height xadvance", "xoffset yoffset page")
	end
	for _, pair in ipairs(members(root, "kernings", "kerning")) do
		lines[#lines + 1] = line_of(pair, "first second amount", "")
	end
	local text = table.concat(lines, "\n") .. "\n"
	report.blame(root.file, archive.font_pages, text)
	-- Not plain ".fnt", which is often the name of the file being imported.
	local file = job:add_file(".font.fnt", text)
	job:add_entry { type = "font", name = job:name(), file = file, filter = job.options.filter }
end

return bitmap_font
