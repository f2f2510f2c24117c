"""An agent loop for both environments. Put your own policy in `choose`.

Run it with the `gym` extra installed: python examples/agent_loop.py
"""

import gymnasium

import roomspace.envs  # noqa: F401  (registers the environments)

EPISODES = 20


def choose(env, observation, info):
    """Any legal action. A model would read `observation`, and `instructions` from the reset."""
    return env.action_space.sample(mask=info["action_mask"])


for name, options in (("Puzzle-v0", {"level": 1}), ("Room-v0", {"task": "object"})):
    env = gymnasium.make(f"roomspace/{name}", observation="text", **options)
    env.action_space.seed(0)
    successes = 0
    for episode in range(EPISODES):
        observation, info = env.reset(seed=episode)
        if episode == 0:
            print(info["instructions"], observation, sep="\n\n")
        over = False
        while not over:
            action = choose(env, observation, info)
            observation, reward, terminated, truncated, info = env.step(action)
            over = terminated or truncated
        successes += info["success"]
    print(f"\n{name}: {successes} of {EPISODES} episodes succeeded\n")
