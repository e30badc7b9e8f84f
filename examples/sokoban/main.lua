-- Sokoban: push every crate onto a goal. `ej2d main.lua 7` begins at the seventh level.
local folder = arg[0]:match "^.*[/\\]" or ""
package.path = folder .. "?.lua;" .. folder .. "../common/?.lua;" .. package.path

local ej = require "ejoy2d"
local window = require "ejoy2d.window"

window.set { title = "Sokoban", width = 1280, height = 720, resolution = { 320, 180 }, scaling = "integer" }
require("ejoy2d.clock").rate = 60
require("ejoy2d.simplepackage").load { pattern = folder .. "packed/?", "sprites" }
-- Where these are not installed, the system's own fonts serve.
pcall(require("ejoy2d.font").set_default, { family = "DejaVu Sans:bold" }, { family = "WenQuanYi Micro Hei" })

local button = require "button"
local levels = require "levels"
local new_puzzle = require "puzzle"
local view = require "view"
local words = require "words"

local SEASONS = { "spring", "summer", "autumn", "winter" }

---@type integer, string, sokoban.Puzzle
local level, season, puzzle
---@type fun(command: string)
local obey

local menu = require "menu" (function(command) obey(command) end)
local status, refresh_status = require "status" (function(command) obey(command) end)

---@param number integer Wraps around.
local function begin(number)
	level = (number - 1) % #levels + 1
	season = SEASONS[(level - 1) * #SEASONS // #levels + 1]
	puzzle = new_puzzle(levels[level])
	view.show(puzzle, season)
	menu.root.visible = false
end

---@param direction string
local function walk(direction)
	if puzzle:is_solved() then
		return
	end
	local move = puzzle:move(direction)
	if move then
		view.follow(move)
	else
		view.face(direction)
	end
	if puzzle:is_solved() then
		print(("%s  %s"):format(words.level:format(level), words.moves:format(#puzzle.moves)))
	end
end

---@type table<string, function>
local ALWAYS = {
	restart = function() begin(level) end,
	skip = function() begin(level + 1) end,
	resume = function() menu.root.visible = false end,
	language = words.switch,
	fullscreen = function() window.fullscreen = not window.fullscreen end,
	quit = function() ej.quit() end,
}

---@type table<string, function>
local PLAYING = {
	left = walk, right = walk, up = walk, down = walk,
	menu = function() menu:open() end,
	confirm = function() return puzzle:is_solved() and begin(level + 1) end,
	undo = function()
		local move = puzzle:undo()
		return move and view.follow(move)
	end,
}

---@type table<string, function>
local PAUSED = {
	up = function() menu:move(-1) end,
	down = function() menu:move(1) end,
	confirm = function() obey(menu:command()) end,
	menu = ALWAYS.resume, undo = ALWAYS.resume,
}

local function refresh()
	local advice = level == 1 and "hint" or nil
	if puzzle:is_solved() then
		advice = level == #levels and "finished" or "solved"
	end
	refresh_status(level, season, #puzzle.moves, advice)
	menu:refresh()
end

function obey(command)
	local action = (menu.root.visible and PAUSED or PLAYING)[command] or ALWAYS[command]
	if action then
		action(command)
		refresh()
	end
end

local game = require("controls").new(obey)

function game.touch(what, x, y, id)
	button.touch(menu.root.visible and menu.root or status, what, x, y, id)
end

function game.on_motion(x, y)
	menu:point(x, y)
end

function game.drawframe()
	ej.clear()
	view.root:draw()
	status:draw()
	menu.root:draw()
end

begin(math.tointeger(tonumber(arg[1])) or 1)
refresh()
ej.start(game)
