target_sources(wayfield PRIVATE buffer.cpp cpu.cpp fail.cpp fork_gate.cpp parallel.cpp parts.cpp)
