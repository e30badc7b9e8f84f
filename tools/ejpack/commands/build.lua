local bundle = require "ejpack.bundle"
local depfile = require "ejpack.depfile"
local files = require "ejpack.files"
local output = require "ejpack.output"
local path = require "ejpack.path"
local report = require "ejpack.report"

local BYTES_A_LINE = 24

local C_FILE = [[
/* Made by ejpack. */
#include <stddef.h>

extern const unsigned char @[];
extern const size_t @_size;

_Alignas(8) const unsigned char @[] = {
%s};
const size_t @_size = sizeof @;
]]

---@param text string
---@return string?, string?
local function parse_symbol(text)
	return text:match "^[A-Za-z_][A-Za-z0-9_]*$", "a C identifier"
end

---The ending keeps it from being a keyword.
---@param file string
---@param ending string
---@return string
local function symbol_for(file, ending)
	local name = path.without_extension(path.name(file)):gsub("[^A-Za-z0-9]+", "_"):gsub("^_", ""):gsub("_$", "")
	return (name:find "^[A-Za-z]" and name or "package" .. name) .. ending
end

---@param bytes string
---@param symbol string
---@return string
local function c_array(bytes, symbol)
	local lines = {}
	for at = 1, #bytes, BYTES_A_LINE do
		lines[#lines + 1] = "    " .. table.concat({ bytes:byte(at, at + BYTES_A_LINE - 1) }, ",") .. ",\n"
	end
	return C_FILE:gsub("@", symbol):format(table.concat(lines))
end

---A bare blob holds no image, so it can be made without them.
---@param file string
---@return string
local function blob_of(file)
	return bundle.rename_files(bundle.try_files(bundle.read(file)), function(asset)
		return asset.file
	end)
end

---@param options table<string, any>
local function run(options)
	if options.symbol and not options.c_array then
		report.usage "--symbol goes with --c-array"
	end
	local contents = options.blob and blob_of(options.file) or bundle.archive(bundle.open(options.file))
	if options.c_array then
		contents = c_array(contents, options.symbol or symbol_for(options.output, options.blob and "_blob" or "_ejp"))
	end
	local outputs = { { path = options.output, contents = contents } }
	if options.depfile then
		table.insert(outputs, 1, { path = options.depfile, contents = depfile(options.output, files.inputs()) })
	end
	output.write(outputs)
end

---@type ejpack.Command
return {
	summary = "Make one compressed file of a description, its textures and its fonts",
	details = "Every texture and font must be readable, except for --blob. The same input gives the same bytes.",
	arguments = { bundle.FILE_ARGUMENT },
	options = {
		{ name = "output", short = "o", value = "OUT.ejp", required = true, help = "The file to write" },
		{ name = "blob", help = "Write the bare blob, without textures or fonts, for simplepackage.load_raw" },
		{ name = "c-array", help = "Write it as a C file that defines NAME and NAME_size" },
		{ name = "symbol", value = "NAME", parse = parse_symbol, help = "That name; for hero.c it is hero_ejp or hero_blob" },
		{ name = "depfile", value = "OUT.d", help = "List the files that were read, for make and ninja" },
	},
	example = "ejpack build hero.lua -o hero.ejp --depfile hero.d\nejpack build hero.lua -o hero.c --c-array",
	run = run,
}
