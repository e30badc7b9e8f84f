local game_loop = require "ejoy2d.private.game"
local packages = require "ejoy2d.private.packages"
local shader = require "ejoy2d.shader"
local sprite = require "ejoy2d.sprite"
local store = require "ejoy2d.private.pack"

---Every callback is optional, and is called without `self`.
---@class ejoy2d.Game
---@field update? fun() 30 times a second, and once before the first `drawframe`.
---@field drawframe? fun() Whenever a picture is wanted.
---@field touch? fun(what: ejoy2d.Touch, x: number, y: number, id: integer): boolean? The mouse is id 0.
---@field gesture? fun(what: ejoy2d.Gesture, x1: number, y1: number, x2: number, y2: number, state: integer)
---@field message? fun(id: integer, state: string?, data: string?, number: number) Sent by an embedder.
---@field handle_error? fun(kind: string, traceback: string) After a callback raised an error.
---@field on_pause? fun()
---@field on_resume? fun()

---@alias ejoy2d.Touch "BEGIN"|"MOVE"|"END"|"CANCEL"
---@alias ejoy2d.Gesture "PAN"|"TAP"|"PINCH"|"PRESS"|"DOUBLE_TAP"

local ejoy2d = {
	clear = shader.clear,
	define_shader = shader.define,
	load_texture = packages.load_texture,
	stats = game_loop.stats,
}

---Registers the callbacks. `touch` and `gesture` are looked up in `game` at each event.
---@param game ejoy2d.Game
function ejoy2d.start(game)
	if type(game) ~= "table" then
		error("start takes a table of callbacks, not " .. type(game), 2)
	end
	local callbacks = {}
	for _, name in ipairs { "update", "drawframe", "message", "handle_error", "on_pause", "on_resume" } do
		callbacks[name] = game[name] or nil
	end
	for _, name in ipairs { "touch", "gesture" } do
		callbacks[name] = function(...)
			local callback = game[name]
			return callback and callback(...)
		end
	end
	game_loop.start(callbacks)
end

---Makes a sprite, first loading its package with the current pattern if need be.
---@param package string
---@param name string|integer An export name or an id.
---@return ejoy2d.Sprite
function ejoy2d.sprite(package, name)
	if not store.find(package) then
		packages.load(package, "lua", {})
	end
	return sprite.new(package, name)
end

return ejoy2d
