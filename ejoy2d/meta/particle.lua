---@meta ejoy2d.particle.c

---@class ejoy2d.ParticleSystem: userdata

---Particle Designer's keys, in seconds, pixels and degrees. A missing key is 0.
---Each particle takes a value plus its variance times a uniform number from -1 to 1.
---@class ejoy2d.ParticleConfig
---@field maxParticles? number One is due every `particleLifespan / maxParticles` seconds.
---@field duration? number Of emitting; -1 is endless.
---@field particleLifespan? number
---@field particleLifespanVariance? number
---@field angle? number Anticlockwise: 90 is up.
---@field angleVariance? number
---@field sourcePositionVariancex? number
---@field sourcePositionVariancey? number
---@field startColorRed? number 0 to 1, as are the other channels.
---@field startColorVarianceRed? number
---@field startColorGreen? number
---@field startColorVarianceGreen? number
---@field startColorBlue? number
---@field startColorVarianceBlue? number
---@field startColorAlpha? number
---@field startColorVarianceAlpha? number
---@field finishColorRed? number 0 to 1, as are the other channels.
---@field finishColorVarianceRed? number
---@field finishColorGreen? number
---@field finishColorVarianceGreen? number
---@field finishColorBlue? number
---@field finishColorVarianceBlue? number
---@field finishColorAlpha? number
---@field finishColorVarianceAlpha? number
---@field startParticleSize? number
---@field startParticleSizeVariance? number
---@field finishParticleSize? number -1 keeps the start size.
---@field finishParticleSizeVariance? number
---@field rotationStart? number
---@field rotationStartVariance? number
---@field rotationEnd? number
---@field rotationEndVariance? number
---@field positionType? number 2 leaves particles where they were born; any other value carries them with the emitter.
---@field blendFuncSource? number One of GL's blend factors.
---@field blendFuncDestination? number
---@field emitterType? number 1 selects the keys from `maxRadius` on, in place of those from `speed` to `faceDirection`.
---@field speed? number
---@field speedVariance? number
---@field gravityx? number
---@field gravityy? number Up is positive.
---@field radialAcceleration? number
---@field radialAccelVariance? number
---@field tangentialAcceleration? number
---@field tangentialAccelVariance? number
---@field rotationIsDir? boolean|number Start turned to the direction of travel.
---@field faceDirection? boolean|number Start with the x axis along the direction of travel.
---@field maxRadius? number At birth.
---@field maxRadiusVariance? number
---@field minRadius? number At death; -1 keeps the radius.
---@field minRadiusVariance? number
---@field rotatePerSecond? number
---@field rotatePerSecondVariance? number
---@field texId? integer For `ejoy2d.particle`: a picture's id in the package "particle".

---The simulation alone. `anchor_particle` on a sprite draws a system.
local particle = {}

---Makes a system, which is idle until `reset`.
---@param config ejoy2d.ParticleConfig
---@param seed? integer With one, it repeats itself exactly after each `reset`.
---@return ejoy2d.ParticleSystem
function particle.new(config, seed) end

---Empties the system and starts emitting.
---@param system ejoy2d.ParticleSystem
function particle.reset(system) end

---Emits, then ages every particle.
---@param system ejoy2d.ParticleSystem
---@param dt number Seconds.
---@param emitter ejoy2d.Matrix Leads to the screen: usually an anchor's `world_matrix`.
---@param edge number The side of the particles' picture, in pixels.
---@return boolean running Whether it still emits or has particles.
function particle.update(system, dt, emitter, edge) end

---Fills both lists from 1, for `multi_draw`. The emitter's current matrix is not applied.
---The matrices belong to the system, and the next call overwrites them.
---@param system ejoy2d.ParticleSystem
---@param matrices ejoy2d.Matrix[]
---@param colors integer[]
---@param edge number
---@return integer count
function particle.data(system, matrices, colors, edge) end

return particle
