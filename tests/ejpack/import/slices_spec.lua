-- A nine-slice resizes as its source would, however an editor trimmed or turned it.
local importing = require "tests.ejpack.import.support"
local screen = require "support.screen"
local support = require "tests.ejpack.support"

-- The page's picture at 3, 1 in a source of 12 by 16. The right border lies wholly in the margin.
local BORDERS = '"borders": {"left":5,"top":3,"right":2,"bottom":8}'
local TRIM = '"spriteSourceSize": {"x":3,"y":1,"w":6,"h":10}, "sourceSize": {"w":12,"h":16}'
local UPRIGHT, TURNED = '"frame": {"x":1,"y":2,"w":6,"h":10}', '"frame": {"x":10,"y":2,"w":6,"h":10}, "rotated": true'

local function sheet(fields, meta)
	return ('{"frames": {"a/b": {%s}}, "meta": {"image": "page.png"%s}}'):format(table.concat(fields, ", "), meta or "")
end

local function import(text, page)
	return importing.run({ a = text, ["page.png"] = page or importing.page() }, "a --filter nearest")
end

local function shown(result, width, height)
	local picture = importing.sprite(result, "a/b")
	assert.same({ 12, 16 }, { picture.width, picture.height })
	picture.width, picture.height = width, height
	return screen.show(picture, { x = 50, y = 50 })
end

describe("a trimmed nine-slice", function()
	local whole

	setup(function()
		local art = support.image(6, 10, function(x, y)
			return 0xff000000 | importing.art(x, y)
		end)
		whole = import(sheet { '"frame": {"x":0,"y":0,"w":12,"h":16}', BORDERS },
			support.image(12, 16, 0):blit(art, 3, 1):png())
	end)

	for format, text in pairs {
		PixiJS = sheet { TURNED, TRIM, BORDERS },
		Phaser = sheet { TURNED, TRIM, '"scale9Borders": {"x":5,"y":3,"w":5,"h":5}' },
		libGDX = "page.png\na/b\nbounds: 10, 12, 6, 10\nrotate: 90\noffsets: 3, 5, 12, 16\nsplit: 5, 2, 3, 8\n",
		Aseprite = sheet({ UPRIGHT, TRIM, '"duration": 100' }, [[, "slices": [{"name": "b", "keys": [{"frame": 0,
			"bounds": {"x":0,"y":0,"w":12,"h":16}, "center": {"x":5,"y":3,"w":5,"h":5}}]}] ]]):gsub("a/b", "frame"),
	} do
		it("from " .. format .. " covers what its source would", function()
			local result = import(text)
			assert.same({ 5, 3, 2, 8 }, result.exports["a/b"].slice)
			assert.equal("", support.succeed(".", "check " .. result.stem .. ".lua").err)
			assert.is_true(shown(whole, 12, 16).bytes == shown(result, 12, 16).bytes)
			local wanted, found = shown(whole, 107, 61), shown(result, 107, 61)
			assert.same({ 53, 51, 50 + 5 + 100 * 4 // 5, 106 }, { found:ink() })
			for _, point in ipairs { { 53, 51 }, { 54, 52 }, { 53, 105 }, { 56, 55 } } do
				assert.equal(wanted:at(table.unpack(point)), found:at(table.unpack(point)))
			end
		end)
	end

	it("keeps borders that a scale makes fractions", function()
		assert.same({ 2.5, 1.5, 1, 4 }, import(sheet({ TURNED, TRIM, BORDERS }, ', "scale": 2')).exports["a/b"].slice)
	end)

	it("is not read from marks within a sheet, which draws a warning", function()
		importing.warned(import((sheet { UPRIGHT }:gsub("a/b", "b.9.png"))), "nine-patch marks")
	end)
end)
