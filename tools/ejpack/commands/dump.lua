local assets = require "ejpack.assets"
local bundle = require "ejpack.bundle"
local output = require "ejpack.output"
local path = require "ejpack.path"
local report = require "ejpack.report"
local spritepack = require "ejoy2d.spritepack"
local writer = require "ejpack.writer"

---Leaves out the entries of textures that have nothing to say.
---@param opened ejpack.Bundle
---@return table[]
local function entries_of(opened)
	local entries, last = {}, #opened.textures
	for _, entry in ipairs(opened.description) do
		local sets_count = entry.tex == last and last > 1 and not opened.textures[last].is_used
		if entry.type ~= "texture" or entry.file or entry.filter or entry.premultiplied or sets_count then
			entries[#entries + 1] = entry
		end
	end
	return entries
end

---Each font gets a folder, since its pages must keep the names that it has for them. A name that
---leads out of that folder is cut to its last part, which `build` finds too.
---@param font ejpack.Font
---@param folder string
---@param outputs ejpack.OutputFile[] Gains its files.
---@return string name
local function place_font(font, folder, outputs)
	local name = #font.pages > 0 and "font.fnt" or font.data:find "^OTTO" and "font.otf" or "font.ttf"
	local is_placed = {}
	outputs[#outputs + 1] = { path = path.join(folder, name), contents = font.data }
	for i, page in ipairs(font.page_names) do
		page = page:gsub("\\", "/")
		page = (path.is_absolute(page) or page:find "%.%./") and path.name(page) or page
		outputs[#outputs + 1] = not is_placed[page] and { path = path.join(folder, page), contents = font.pages[i] } or nil
		is_placed[page] = true
	end
	return name
end

---Points the description at files beside `file`.
---@param opened ejpack.Bundle
---@param file string
---@return ejpack.OutputFile[]
local function extract(opened, file)
	local outputs, font_count = {}, 0
	for _, entry in ipairs(opened.description) do
		if entry.type == "texture" then
			entry.file = nil
			assets.place_texture(opened.textures[entry.tex], file, entry.tex, outputs)
		elseif entry.type == "font" then
			font_count = font_count + 1
			local folder = path.without_extension(file) .. ".font" .. font_count
			entry.file = path.name(folder) .. "/" .. place_font(opened.fonts[font_count], folder, outputs)
		end
	end
	return outputs
end

---@param options table<string, any>
local function run(options)
	if options.extract and not options.output then
		report.usage "--extract goes with -o"
	end
	local opened, outputs = bundle.read(options.file), {}
	if spritepack.export(report.blame(options.file, spritepack.pack, opened.description)) ~= opened.blob then
		report.warn(options.file, "the description will build to other bytes, since no description made this blob")
	end
	if options.extract or options.output and (opened.kind == "ejp" or opened.kind == "imported") then
		outputs = extract(bundle.require_files(opened), options.output)
	end
	local text = writer.file(entries_of(opened))
	if options.output then
		outputs[#outputs + 1] = { path = options.output, contents = text }
		output.write(outputs)
	else
		report.print(text)
	end
end

---@type ejpack.Command
return {
	summary = "Write a package back as a description, which builds to the same blob",
	details = "Includes, names of components and shared matrices come out resolved.",
	arguments = { bundle.FILE_ARGUMENT },
	options = {
		{ name = "output", short = "o", value = "OUT.lua", help = "The file to write, in place of standard output" },
		{ name = "extract", help = "Write the textures and fonts beside it, as is always done for an .ejp" },
	},
	example = "ejpack dump hero.ejp -o unpacked/hero.lua",
	run = run,
}
