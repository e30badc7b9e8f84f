-- Warns of what a package may hold, but is seldom meant.
local report = require "ejpack.report"

local MOST_OF_A_KIND, PIXEL = 10, 16

---@class ejpack.Review
---@field opened ejpack.Bundle
---@field sprites table<integer, table> By id.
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

---@param numbers integer[] Pairs of x and y.
---@param box? number[] To be widened.
---@return number[] box Left, top, right and bottom.
local function bounds(numbers, box)
	box = box or { math.huge, math.huge, -math.huge, -math.huge }
	for i, number in ipairs(numbers) do
		local axis = 2 - i % 2
		box[axis], box[axis + 2] = math.min(box[axis], number), math.max(box[axis + 2], number)
	end
	return box
end

---@param review ejpack.Review
---@param entry table
local function check_pieces(review, entry)
	local shown = bounds {}
	for i, piece in ipairs(entry) do
		local texture, taken = review.opened.textures[piece.tex], bounds(piece.src)
		if texture.width and (taken[3] > texture.width or taken[4] > texture.height) then
			warn(review, entry, "piece %d reaches %d, %d, outside texture %d, which is %dx%d", i, taken[3], taken[4],
				piece.tex, texture.width, texture.height)
		end
		local own = bounds(piece.screen)
		if taken[3] - taken[1] > 1 and own[3] - own[1] == taken[3] - taken[1] and own[4] - own[2] == taken[4] - taken[2] then
			warn(review, entry, "piece %d shows at a sixteenth of its size; screen is in sixteenths of a pixel", i)
		end
		bounds(piece.screen, shown)
	end
	local slice, width, height = entry.slice, (shown[3] - shown[1]) / PIXEL, (shown[4] - shown[2]) / PIXEL
	if slice and #entry > 0 and (slice[1] + slice[3] > width or slice[2] + slice[4] > height) then
		warn(review, entry, "the borders of its slice overlap, since it is %gx%g", width, height)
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
		if component.id and not review.sprites[component.id] then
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
	if not config.maxParticles or (config.particleLifespan or 0) + math.abs(config.particleLifespanVariance or 0) <= 0 then
		warn(review, entry, "it needs maxParticles and particleLifespan above 0 to have any particles")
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
		if review.sprites[id] and not is_reached[id] then
			is_reached[assert(id)] = true
			for _, component in ipairs(review.sprites[id].component or {}) do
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
	local review = { opened = opened, sprites = {}, counts = {} }
	for _, entry in ipairs(opened.description) do
		if entry.id then
			review.sprites[entry.id] = entry
		end
	end
	for _, entry in ipairs(opened.description) do
		if CHECKS[entry.type] then
			CHECKS[entry.type](review, entry)
		end
	end
	check_reach(review)
end
