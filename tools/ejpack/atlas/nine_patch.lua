-- Android's NAME.9.png: a frame of one pixel, whose black marks at the top and the left show the
-- part that stretches. Those at the bottom and the right show where content goes.
local report = require "ejpack.report"

local nine_patch = {}

local MARK = 0xff000000
local IS_BLANK = { [0xffffffff] = true, [0xffff0000] = true } -- red marks a shadow's extent

---@class ejpack.Marks
---@field before integer Unmarked pixels before the first mark.
---@field after integer
---@field runs integer

---@param line ejpack.Image One side of the frame, less its corners.
---@param side string
---@param file string
---@return ejpack.Marks
local function read_marks(line, side, file)
	local width, height = line:size()
	local length, first, last, runs = width * height, nil, nil, 0
	for i = 0, length - 1 do
		local color = line:get(i % width, i // width)
		if color == MARK then
			first, last, runs = first or i, i, runs + (last == i - 1 and 0 or 1)
		elseif color >> 24 ~= 0 and not IS_BLANK[color] then
			report.fail(file, "pixel %d of its %s edge is 0x%08x, but a nine-patch's frame is black or transparent",
				i + 1, side, color)
		end
	end
	return { before = first or 0, after = last and length - 1 - last or 0, runs = runs }
end

---@param stretch ejpack.Marks
---@param content ejpack.Marks
---@return boolean
local function differ(stretch, content)
	return content.runs > 0 and (content.before ~= stretch.before or content.after ~= stretch.after)
end

---@param framed ejpack.Image
---@param file string
---@return ejpack.Image inside
---@return integer[] slice Left, top, right and bottom.
function nine_patch.read(framed, file)
	local width, height = framed:size()
	width, height = width - 2, height - 2
	if width < 1 or height < 1 then
		report.fail(file, "a nine-patch needs at least 3x3 pixels")
	end
	local top = read_marks(framed:crop(1, 0, width, 1), "top", file)
	local left = read_marks(framed:crop(0, 1, 1, height), "left", file)
	local bottom = read_marks(framed:crop(1, height + 1, width, 1), "bottom", file)
	local right = read_marks(framed:crop(width + 1, 1, 1, height), "right", file)
	if top.runs + left.runs == 0 then
		report.fail(file, "a nine-patch needs black marks on its top or left edge")
	elseif top.runs > 1 or left.runs > 1 then
		report.warn(file, "several stretching parts on one side are joined into one")
	end
	if differ(top, bottom) or differ(left, right) then
		report.warn(file, "the content area, marked at the bottom and the right, is left out")
	end
	return framed:crop(1, 1, width, height), { top.before, left.before, top.after, left.after }
end

return nine_patch
