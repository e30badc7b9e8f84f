local font = require "ejoy2d.font"
local sfnt = require "text.sfnt"
local t = require "text.support"

-- In DejaVu Serif.
local GLYPH_A, GLYPH_O = 36, 50

describe("a glyph", function()
	local OWN, SERIF = { font = "own" }, { font = "serif" }
	local OUTLINED = { outline_width = 3, outline_color = 0xff00ff00 }
	local serif

	setup(function()
		serif = t.read(t.font_file "DejaVu Serif")
		font.define("serif", { data = serif })
	end)

	local function define(change)
		local tables = sfnt.read(serif)
		change(tables)
		font.define("own", { data = sfnt.write(tables) })
	end

	it("may be a bitmap of 1, 2, 4 or 8 bits a pixel", function()
		for bits, level in pairs { [1] = 1, [2] = 2, [4] = 5, [8] = 100 } do
			define(function(tables)
				tables.glyf, tables.loca = nil, nil
				sfnt.add_strike(tables, GLYPH_A, bits, level)
			end)
			local grey = level * 255 // ((1 << bits) - 1)
			assert.equal(64, t.find(t.picture("A", OWN), grey * 0x010101).count)
		end
	end)

	it("comes from its outline, in a colour font that also has grey bitmaps", function()
		define(function(tables)
			sfnt.add_strike(tables, GLYPH_A, 1, 1)
			sfnt.add_red_layer(tables, GLYPH_O, GLYPH_O)
		end)
		for _, letter in ipairs { "A", "B" } do
			t.alike(t.picture(letter, OWN, OUTLINED, { size = 60 }), t.picture(letter, SERIF, OUTLINED, { size = 60 }))
		end
	end)

	it("of coloured layers has an outline around them", function()
		define(function(tables)
			sfnt.add_red_layer(tables, GLYPH_A, GLYPH_O)
		end)
		local picture = t.shot(t.label("A", OWN, OUTLINED, { size = 60 }), { x = 10 })
		local body, outline = t.find(picture, t.red), t.find(picture, t.green)
		assert.is_true(body.count > 100 and outline.count > 100)
		assert.is_near(3, body.left - outline.left, 1)
		assert.is_near(3, outline.right - body.right, 1)
	end)
end)
