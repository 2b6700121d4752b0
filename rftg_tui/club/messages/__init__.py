"""What reaches people: chat, news of their tables, and notices while they are away."""
