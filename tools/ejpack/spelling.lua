-- Warns of what the builder would pass over in a description: keys that it does not know, and items after a gap.
local phrases = require "ejpack.phrases"
local report = require "ejpack.report"
local unpack = require "ejoy2d.private.unpack"

---@param words string
---@param more? string[]
---@return table<string|integer, string|true> # A list, which is also a set.
local function keys(words, more)
	local known = more or {} ---@type table
	for word in words:gmatch "%S+" do
		known[#known + 1] = word
	end
	for _, word in ipairs(known) do
		known[word] = true
	end
	return known
end

local SPRITE = "type id export "
local LABEL = [[font size width height color align valign space_w space_h auto_size noedge ellipsis outline_width
	outline_color shadow_x shadow_y shadow_color ]]

---For each kind of table: its keys, the kind of the items that it lists, and the kinds of its fields.
---@alias ejpack.Shape { keys: table, items: string?, fields: table<string, string>? }
---@type table<string, ejpack.Shape>
local ENTRIES = {
	picture = { keys = keys(SPRITE .. "slice"), items = "quad" },
	polygon = { keys = keys(SPRITE), items = "piece" },
	animation = { keys = keys(SPRITE .. "component"), items = "action", fields = { component = "components" } },
	label = { keys = keys(SPRITE .. LABEL) },
	panel = { keys = keys(SPRITE .. "width height scissor") },
	pannel = { keys = keys(SPRITE .. "width height scissor") },
	matrix = { keys = keys "type id" },
	texture = { keys = keys "type tex file filter premultiplied" },
	font = { keys = keys "type name file index filter" },
	emitter = { keys = keys "type export picture config", fields = { config = "config" } },
	data = { keys = keys "type export value" },
	include = { keys = keys "type file prefix filter" },
	extend = {
		keys = keys("type export component above below slice picture config value scissor " .. LABEL),
		items = "action", fields = { component = "components", above = "parts", below = "parts", config = "config" },
	},
}

---@type table<string, ejpack.Shape>
local INNER = {
	quad = { keys = keys "tex src screen" },
	piece = { keys = keys "tex src screen" },
	components = { keys = {}, items = "component" },
	component = { keys = keys "id name" },
	action = { keys = keys "action rate", items = "frame" },
	frame = { keys = keys "duration", items = "part" },
	parts = { keys = {}, items = "part" },
	part = { keys = keys "index mat color add touch" },
	config = { keys = keys("texId", unpack.particle_keys()) },
}

local spelling = {}

---@class ejpack.SpellingState
---@field trail any[] Nouns and positions, from the entry down.
---@field findings table<string|integer, { place: string, text: string, count: integer }> In order, and by text.

---@param state ejpack.SpellingState
---@param text string
local function note(state, text)
	local finding = state.findings[text]
	if not finding then
		local steps = {}
		for i = 1, #state.trail, 2 do
			steps[#steps + 1] = state.trail[i] .. " " .. state.trail[i + 1]
		end
		finding = { place = table.concat(steps, ", "), text = text, count = 0 }
		state.findings[text], state.findings[#state.findings + 1] = finding, finding
	end
	finding.count = finding.count + 1
end

---@param state ejpack.SpellingState
---@param value table
---@param known table
---@param length integer Of its list, up to the first gap.
local function check_keys(state, value, known, length)
	local texts
	for key in pairs(value) do
		if type(key) == "string" and not known[key] then
			texts = texts or {}
			texts[#texts + 1] = ("the key %s is ignored%s"):format(report.quote(key), phrases.suggest(key, known))
		elseif math.type(key) == "integer" and (key < 1 or key > length) then
			texts = texts or {}
			texts[#texts + 1] = key < 1 and "lists start at 1, so an item is ignored" or "an item after a nil is ignored"
		end
	end
	if texts then
		table.sort(texts)
		for _, text in ipairs(texts) do
			note(state, text)
		end
	end
end

---@param state ejpack.SpellingState
---@param value any
---@param shape ejpack.Shape?
local function visit(state, value, shape)
	if type(value) ~= "table" or not shape then
		return
	end
	local trail, depth, length = state.trail, #state.trail, 0
	for i, item in ipairs(value) do
		length, trail[depth + 1], trail[depth + 2] = i, shape.items, shape.items and i
		visit(state, item, INNER[shape.items])
	end
	trail[depth + 1], trail[depth + 2] = nil, nil
	check_keys(state, value, shape.keys, length)
	for _, key in ipairs(shape.fields and shape.keys or {}) do
		visit(state, value[key], INNER[shape.fields[key]])
	end
end

---Each finding is told once, at its first place.
---@param file string
---@param list table
function spelling.check(file, list)
	local state, length = { findings = {} }, 0
	for position, entry in ipairs(list) do
		local is_table = type(entry) == "table"
		local name = is_table and entry.export and " " .. report.quote(entry.export) or ""
		local id = is_table and tonumber(entry.id)
		state.trail, length = { id and "sprite" or "entry", (id or position) .. name }, position
		visit(state, entry, is_table and ENTRIES[entry.type] or nil)
	end
	state.trail = { "the", "list of entries" }
	check_keys(state, list, {}, length)
	for _, finding in ipairs(state.findings) do
		local others = finding.count > 1 and (" (and %d more)"):format(finding.count - 1) or ""
		report.warn(file, "%s%s: %s", finding.place, others, finding.text)
	end
end

return spelling
