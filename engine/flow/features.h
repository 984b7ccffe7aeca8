// The shapes among a scene's solids that a few planes would not do justice to.
#pragma once

#include "engine/flow/creases.h"
#include "engine/flow/ground.h"
#include "engine/flow/tree_builder.h"

namespace spindrift::flow
{

/// Sets the scene's ground and creases from its surfaces, its water and its support radius.
inline void findFeatures(Scene& scene)
{
  for (int group = 0; group < scene.forest.view().groups; ++group)
  {
    if (group >= kMouldGroup)
    {
      // The mould only holds the water while it settles. Between two floating bodies, creases would
      // come and go with the planes, and stir the water.
      addGroup({}, scene.creaseLines);
      continue;
    }
    const Joints joints(scene, group);
    if (group == kFixedGroup)
    {
      findGround(joints, scene);
    }
    findCreases(joints, group, scene);
  }
}

} // namespace spindrift::flow
