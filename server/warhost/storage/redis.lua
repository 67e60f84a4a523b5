-- All that a shard changes in Redis, each operation in one atomic step.
-- KEYS: lease, fence, characters, holders, directory. ARGV: operation, shard, token, prefix, ...
local lease, fence, characters, holders, directory = unpack(KEYS)
local operation, shard, token, prefix = ARGV[1], ARGV[2], ARGV[3], ARGV[4]

local function hand_over(key, from, to)
  if to then redis.call('HSET', holders, key, to) else redis.call('HDEL', holders, key) end
  if from and from ~= '' then redis.call('SREM', prefix .. 'held:' .. from, key) end
  if to and to ~= '' then redis.call('SADD', prefix .. 'held:' .. to, key) end
end

-- From this place on, ARGV is commands: each one's length, and then its words.
local function commands(at)
  return function()
    if at > #ARGV then return nil end
    local words = {unpack(ARGV, at + 1, at + ARGV[at])}
    at = at + #words + 1
    return words
  end
end

if operation == 'read' then
  local answers = {}
  for words in commands(5) do table.insert(answers, redis.call(unpack(words))) end
  return answers
end

-- The lease says who is alive. The fence says who took it last, and only they may write.
if operation == 'take' then
  if redis.call('EXISTS', lease) == 1 and redis.call('GET', lease) ~= token then return 0 end
  redis.call('DEL', fence)  -- as in a beat
  redis.call('SET', fence, token)
  redis.call('SET', lease, token, 'PX', ARGV[5])
  return 1
end

local is_owner = redis.call('GET', fence) == token

if operation == 'leave' then
  redis.call('HDEL', directory, token)
  if is_owner then redis.call('DEL', lease) end
  return 0
end

if not is_owner and (operation ~= 'beat' or ARGV[7] == 'owner') then
  return redis.error_reply('DEPOSED by another process')
end

if operation == 'beat' then
  local time, alive = redis.call('TIME'), {}
  local now = time[1] * 1000 + math.floor(time[2] / 1000)
  -- First, since it is allowed when Redis is out of memory, and then so is the rest.
  redis.call('HDEL', directory, token)
  if is_owner then redis.call('SET', lease, token, 'PX', ARGV[5]) end
  redis.call('HSET', directory, token, string.format('%d %s', now + ARGV[5], ARGV[6]))
  local listed = redis.call('HGETALL', directory)
  for i = 1, #listed, 2 do
    local expires, listing = string.match(listed[i + 1], '^(%d+) (.*)$')
    if tonumber(expires) > now then
      table.insert(alive, listing)
    else
      redis.call('HDEL', directory, listed[i])
    end
  end
  return alive
end

if operation == 'claim' then
  local found = {}
  for i = 5, #ARGV do
    local holder = redis.call('HGET', holders, ARGV[i])
    if not holder or holder == '' then
      hand_over(ARGV[i], nil, shard)
      holder = shard
    end
    table.insert(found, {holder, redis.call('HGET', characters, ARGV[i]) or ''})
  end
  return found
end

if operation == 'party' then
  local key, chosen = prefix .. 'party:' .. ARGV[5], ARGV[7]
  local earlier = redis.call('GET', key)
  for i = 7, #ARGV do
    if ARGV[i] == earlier then chosen = earlier end
  end
  redis.call('SET', key, chosen, 'EX', ARGV[6])
  return chosen
end

if operation == 'retire' then
  local other = prefix .. 'shard:' .. ARGV[5]
  if redis.call('EXISTS', other .. ':lease') == 1 then return -1 end
  local keys = redis.call('SMEMBERS', prefix .. 'held:' .. ARGV[5])
  redis.call('DEL', other .. ':fence')
  for _, key in ipairs(keys) do hand_over(key, ARGV[5], '') end
  return #keys
end

-- A write. ARGV goes on with the first entry's stream and number, and then commands.
local first, last = tonumber(ARGV[6]), redis.call('XREVRANGE', ARGV[5], '+', '-', 'COUNT', 1)[1]
if first > 0 and last then
  local expected = tonumber(string.sub(last[1], 3)) + 1
  if first < expected then return 0 end
  if first > expected then return redis.error_reply('LOST writes') end
end
local number = 0
for words in commands(7) do
  if words[1] == 'character' then
    local key, holder = words[2], redis.call('HGET', holders, words[2])
    if not holder or holder == '' or holder == shard then
      hand_over(key, holder, words[3])
      if words[3] then redis.call('HSET', characters, key, words[4]) else redis.call('HDEL', characters, key) end
    end
  else
    local answer = redis.call(unpack(words))
    if words[1] == 'XADD' then number = tonumber(string.sub(answer, 3)) end
  end
end
return number
