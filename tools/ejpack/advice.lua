-- Warns of what a package may hold, but is seldom meant.
local emitters = require "ejpack.emitters"
local pieces = require "ejpack.pieces"
local report = require "ejpack.report"
local units = require "ejpack.units"

local MOST_OF_A_KIND, SUBPIXELS = 10, units.SUBPIXELS

---@class ejpack.Review
---@field opened ejpack.Bundle
---@field counts table<string, integer> Of warnings, by their format.

---@param review ejpack.Review
---@param entry table
---@param format string
---@param ... any
local function warn(review, entry, format, ...)
	local count = (review.counts[format] or 0) + 1
	review.counts[format] = count
	local file = review.opened.path
	local place = review.opened.origins[entry.id]
		or ("%s: %s"):format(file, entry.id and "sprite " .. entry.id or entry.tex and "texture " .. entry.tex or entry.type)
	if count <= MOST_OF_A_KIND then
		report.warn(place .. (entry.export and " " .. report.quote(entry.export) or ""), format, ...)
	elseif count == MOST_OF_A_KIND + 1 then
		report.warn(file, "there are more like that, which are not listed")
	end
end

---@param list table[] Pieces.
---@param key "src"|"screen"
---@return integer width, integer height
local function size_of(list, key)
	local left, top, right, bottom = pieces.bounds(list, key)
	return right - left, bottom - top
end

---@param review ejpack.Review
---@param entry table
local function check_pieces(review, entry)
	local noun = entry.type == "picture" and "quad" or "piece"
	for i, piece in ipairs(entry) do
		local texture, _, _, right, bottom = review.opened.textures[piece.tex], pieces.bounds({ piece }, "src")
		if texture.width and (right > texture.width or bottom > texture.height) then
			warn(review, entry, "%s %d reaches %d, %d, outside texture %d, which is %dx%d", noun, i, right, bottom,
				piece.tex, texture.width, texture.height)
		end
		local across, down = size_of({ piece }, "src")
		local width, height = size_of({ piece }, "screen")
		if across > 1 and width == across and height == down then
			warn(review, entry, "%s %d shows at a sixteenth of its size; screen is in sixteenths of a pixel", noun, i)
		end
	end
	local slice, width, height = entry.slice, size_of(entry, "screen")
	if slice and #entry > 0 and (slice[1] + slice[3] > width / SUBPIXELS or slice[2] + slice[4] > height / SUBPIXELS) then
		warn(review, entry, "the borders of its slice overlap, since it is %gx%g", width / SUBPIXELS, height / SUBPIXELS)
	end
end

---@param review ejpack.Review
---@param entry table
---@param list table[]
---@param key "action"|"name"
local function check_names(review, entry, list, key)
	local is_taken = {}
	for _, item in ipairs(list) do
		local name = item[key]
		if is_taken[name] then
			warn(review, entry, "two %s are named %s, so only the first can be reached by name",
				key == "name" and "components" or "actions", report.quote(name))
		end
		is_taken[name or list] = name ~= nil
	end
end

---@param review ejpack.Review
---@param entry table
local function check_animation(review, entry)
	check_names(review, entry, entry, "action")
	check_names(review, entry, entry.component, "name")
	for i, component in ipairs(entry.component) do
		if component.id and not review.opened.sprites[component.id] then
			warn(review, entry, "component %d has an id that no sprite has, so it draws nothing", i)
		end
	end
	for i, action in ipairs(entry) do
		if #action == 0 then
			warn(review, entry, "action %s has no frames", action.action and report.quote(action.action) or i)
		end
	end
end

---@param review ejpack.Review
---@param entry table
local function check_emitter(review, entry)
	local config = entry.config
	if not config.maxParticles or emitters.longest_life(config) <= 0 then
		warn(review, entry, "it needs maxParticles and particleLifespan above 0 to have any particles")
	elseif config.blendFuncSource == emitters.ZERO and config.blendFuncDestination == emitters.ONE then
		warn(review, entry, "its blend factors draw nothing; to add light, give blendFuncSource = 1 too")
	end
end

---@param review ejpack.Review
---@param entry table
local function check_texture(review, entry)
	local texture = review.opened.textures[entry.tex]
	if texture.width and not texture.is_used then
		warn(review, entry, "no sprite draws from it")
	end
end

---A package without any export is taken to be used by id.
---@param review ejpack.Review
local function check_reach(review)
	local is_reached = {}
	---@param id integer?
	local function reach(id)
		if review.opened.sprites[id] and not is_reached[id] then
			is_reached[assert(id)] = true
			for _, component in ipairs(review.opened.sprites[id].component or {}) do
				reach(component.id)
			end
		end
	end
	for _, entry in ipairs(review.opened.description) do
		reach(entry.export and (entry.id or entry.picture))
	end
	for _, entry in ipairs(next(is_reached) and review.opened.description or {}) do
		if entry.id and not is_reached[entry.id] then
			warn(review, entry, "it is unused: it is not exported, and no export holds it")
		end
	end
end

local CHECKS = {
	picture = check_pieces, polygon = check_pieces, animation = check_animation, emitter = check_emitter,
	texture = check_texture,
}

---@param opened ejpack.Bundle With its files loaded, as far as they can be.
return function(opened)
	local review = { opened = opened, counts = {} }
	for _, entry in ipairs(opened.description) do
		if CHECKS[entry.type] then
			CHECKS[entry.type](review, entry)
		end
	end
	check_reach(review)
end
