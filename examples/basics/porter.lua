-- The description for 05_children.lua: a panda, and an anchor that bobs on its head. 16 stands for a pixel.
return {
	{ type = "include", file = "packed/art.lua" },
	{
		type = "animation", id = 0, export = "porter",
		component = { { id = "panda", name = "body" }, { name = "head" } },
		{
			rate = 8,
			{ 0, { index = 1, mat = { 1024, 0, 0, 1024, 0, -19 * 16 } } },
			{ 0, { index = 1, mat = { 1024, 0, 0, 1024, 0, -20 * 16 } } },
		},
	},
}
