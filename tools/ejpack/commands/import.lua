local arguments = require "ejpack.arguments"
local import = require "ejpack.import"
local output = require "ejpack.output"
local path = require "ejpack.path"
local textures = require "ejpack.textures"

---@param options table<string, any>
local function run(options)
	local description, beside = import.convert(options.file, {
		stem = path.without_extension(path.name(options.output)),
		name = options.name, image = options.image, pivot = options.pivot, scale = options.scale, filter = options.filter,
	}, "lua")
	local list = {}
	for i, file in ipairs(beside) do
		list[i] = { path = path.join(path.folder(options.output), file.name), contents = file.contents }
	end
	list[#list + 1] = { path = options.output, contents = description }
	output.write(list)
	for _, file in ipairs(beside) do
		if file.is_texture then
			textures.warn_of_leftovers(options.output, file.name, list)
		end
	end
end

---@type ejpack.Command
return {
	summary = "Turn an editor's sheet, emitter, font or map into a description",
	details = [[
The format is recognised by content:
  sheets    TexturePacker JSON (hash, array, multipack, Phaser), Aseprite JSON,
            cocos2d plist, Starling XML, libGDX atlas
  emitters  Particle Designer plist and .pex
  fonts     AngelCode XML
  maps      Tiled, orthogonal, as XML or JSON
Textures are written beside the description, as OUT.1.png and so on.]],
	arguments = { { name = "file", help = "What the editor exported" } },
	options = {
		{
			name = "output", short = "o", value = "OUT.lua", required = true, parse = arguments.lua_file,
			help = "The description to write",
		},
		{ name = "name", value = "NAME", help = "Of the animation, emitter, font or map (default: FILE's)" },
		{ name = "image", value = "IMAGE", help = "Use this in place of the one image that FILE names" },
		{ name = "pivot", value = "X,Y", parse = arguments.pivot, help = "Every frame's origin; 0.5,1 or bottom, and so on" },
		{ name = "scale", value = "N", parse = arguments.number(0.01, 100), help = "Texels to a pixel (default: FILE's)" },
		{
			name = "filter", value = "KIND", parse = arguments.choice { "nearest", "linear" },
			help = "Of the textures: nearest or linear",
		},
	},
	example = "ejpack import art/hero.json -o assets/hero.lua",
	run = run,
}
