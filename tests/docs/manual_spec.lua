local child = require "support.child"
local scratch = require "support.scratch"
local texture = require "ejoy2d.texture"

local BUILD = os.getenv "BUILD"
local ROOT = child.output(child.shell "pwd"):match "[^\n]*"

local function count_colors(path)
	local rgba, seen, count = texture.load(path):read(), {}, 0
	for pixel in rgba:gmatch "...." do
		count, seen[pixel] = count + (seen[pixel] and 0 or 1), true
	end
	return count
end

describe("the program in", function()
	for _, page in ipairs { "README.md", "README.zh.md" } do
		it(page .. " draws, and answers a click", function()
			local folder = scratch.folder {
				["hello.lua"] = scratch.read(page):match "```lua\n(.-)```",
				still = "30 quit",
				click = "2 click 20 20\n30 quit",
			}
			for _, input in ipairs { "still", "click" } do
				child.output(child.ej2d(("--headless --input %s/%s --screenshot %s/%s.png %s/hello.lua"):format(
					folder, input, folder, input, folder)))
			end
			assert.is_true(count_colors(folder .. "/still.png") > 4)
			assert.is_true(scratch.read(folder .. "/still.png") ~= scratch.read(folder .. "/click.png"))
		end)
	end
end)

describe("the tutorial", function()
	-- A window would wait for its user.
	local programs = scratch.folder {
		ej2d = ('#!/bin/sh\n[ "$1" = --headless ] || set -- --headless --frames 3 "$@"\nexec %s/ej2d "$@"'):format(BUILD),
		ejpack = ('#!/bin/sh\n[ "$1" != view ] || set -- "$@" --headless --frames 3\nexec %s/ejpack "$@"'):format(BUILD),
	}

	it("works from top to bottom", function()
		local folder, printed = scratch.folder(), ""
		assert(os.execute("chmod +x " .. programs .. "/*"))
		for language, code in scratch.read("docs/tutorial.md"):gmatch "```(%a+)\n(.-)```" do
			if language == "sh" then
				printed = printed .. child.output(child.shell(("set -e; cd %s; PATH=%s:$PATH EJOY2D=%s\n%s"):format(
					folder, programs, scratch.quote(ROOT), code)))
			elseif language ~= "bash" then -- that one sets up the shell, as is done here
				scratch.write(folder .. "/" .. code:match "^[-#]+ (%S+)\n", code)
			end
		end
		assert.matches("score\t1\n", printed)
		assert.is_true(count_colors(folder .. "/end.png") > 20)
		assert.equal("main.lua\nsprites.ejp\n", child.output(child.shell("ls " .. folder .. "/lanterns")))
	end)
end)

describe("the manual", function()
	it("has each of its pages in the README's table", function()
		local readme = scratch.read "README.md"
		for path in child.output(child.shell "ls docs/*.md"):gmatch "[^\n]+" do
			assert(readme:find("](" .. path .. ")", 1, true), path .. " is missing")
		end
	end)
end)

describe("a link in the manual", function()
	local function has_heading(page, anchor)
		for heading in page:gmatch "\n#+ ([^\n]*)" do
			if heading:lower():gsub("[^%w _-]", ""):gsub(" ", "-") == anchor then
				return true
			end
		end
	end

	it("leads to a file, and to a heading in it", function()
		local broken = {}
		for path in child.output(child.shell "ls *.md docs/*.md examples/*.md examples/*/*.md"):gmatch "[^\n]+" do
			for link, anchor in scratch.read(path):gsub("```.-```", ""):gmatch "%]%(([^)#:]*)#?([^):]*)%)" do
				local target = link == "" and path or (path:match "^.*/" or "") .. link
				local file = io.open(target)
				if not file or anchor ~= "" and not has_heading(file:read "a", anchor) then
					broken[#broken + 1] = ("%s: %s#%s"):format(path, link, anchor)
				end
				assert(not file or file:close())
			end
		end
		assert.same({}, broken)
	end)
end)
